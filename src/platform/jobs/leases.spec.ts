import type { Config } from '../config';
import type { Database } from '../database';
import { LeaseLostError, Leases } from './leases';
import { SharedLook } from './shared-look';

const lease = { table: 'work', ids: ['a'], epoch: 1 };
const { signal: neverAborted } = new AbortController();

/** Leases of 3 ms on a database that notes each statement, and in which a renewal finds these rows. */
function leasesOver(renewedRows: object[] = [{ id: 'a' }]) {
  const statements: string[] = [];
  const query = (text: string) => {
    statements.push(text.includes('lease_epoch = NULL') ? 'release' : 'renew');
    return Promise.resolve(renewedRows);
  };
  const db = { query } as unknown as Database;
  const leases = new Leases(db, new SharedLook(db), { worker: { leaseMs: 3 } } as Config);
  return { leases, statements };
}

describe('withLease', () => {
  it('releases the lease once the work has ended', async () => {
    const { leases, statements } = leasesOver();
    expect(await leases.withLease(lease, neverAborted, () => Promise.resolve(7))).toBe(7);
    expect(statements).toEqual(['release']);
  });

  it("leaves the release to the job's own commit, which gets the result", async () => {
    const { leases, statements } = leasesOver();
    const release = jest.fn();
    await leases.withLease(lease, neverAborted, () => Promise.resolve(7), release);
    expect([release.mock.calls, statements]).toEqual([[[7]], []]);
  });

  it("releases without the job's own commit when the work throws", async () => {
    const { leases, statements } = leasesOver();
    const release = jest.fn();
    const failing = leases.withLease(lease, neverAborted, () => Promise.reject(new Error('broken')), release);
    await expect(failing).rejects.toThrow('broken');
    expect([release.mock.calls, statements]).toEqual([[], ['release']]);
  });

  it('aborts the work when a renewal finds the lease lost', async () => {
    const { leases, statements } = leasesOver([]);
    const whyAborted = (signal: AbortSignal) =>
      new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason)));
    expect(await leases.withLease(lease, neverAborted, whyAborted)).toBeInstanceOf(LeaseLostError);
    expect(statements).toEqual(['renew', 'release']);
  });
});
