import { Leases } from '../../../src/platform/jobs';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { DatabaseProxy } from '../../support/database-proxy';
import { bridgeEvent, FakeBridge } from '../../support/fake-bridge';
import { Service } from '../../support/service';

describeOnPostgres('a replica frozen past its lease', () => {
  /**
   * Freezes a replica's database connection at this SQL statement, while it is storing the transfer `stale`. A second
   * replica takes the run over and is given `fresh` instead. Then wakes the first, and returns the stored hashes.
   */
  async function freezeAt(statement: string, tamper?: (frozen: Service) => void): Promise<string[]> {
    const bridge = await started(new FakeBridge().listen());
    const database = await createDatabase();
    const wire = await started(new DatabaseProxy(database.DATABASE_URL!).listen());
    const options = { chains: { partner: bridge.chain() }, env: { ASSET_SYNC_WORKER_LEASE_DURATION: '1s' } };
    const frozen = await Service.start({ ...options, database: { DATABASE_URL: wire.url } });
    tamper?.(frozen);
    const address = await frozen.watch('partner', 'a');
    bridge.report('a', { txHash: 'fresh' });

    const stalePage = new Promise<void>((resolve) => {
      bridge.onRequest = ({ nth }) => {
        if (nth > 1) return undefined;
        wire.onMessage = (text) => {
          if (!text.includes(statement)) return 'pass';
          wire.freeze();
          resolve();
          return 'pass';
        };
        return rescuing.then(() => ({
          body: { events: [bridgeEvent('a', { txHash: 'stale' })], hasMore: false },
        }));
      };
    });
    const rescuing = until(() => bridge.requests.length > 0).then(() =>
      Service.start({ ...options, database }),
    );
    const { id } = await frozen.post(`addresses/${address.id}/sync`);
    await stalePage;
    const rescuer = await rescuing;
    expect(await rescuer.ended(id)).toMatchObject({ status: 'SUCCEEDED', failureAttempts: 0 });

    wire.onMessage = () => 'pass';
    wire.thaw();
    await frozen.stop();
    return (await rescuer.transfers()).map(({ txHash }) => txHash);
  }

  it('outside a transaction is replaced, and writes nothing when woken', async () => {
    expect(await freezeAt('BEGIN')).toEqual(['fresh']);
  });

  it('inside a transaction loses its locks, is replaced, and writes nothing when woken', async () => {
    expect(await freezeAt('INSERT INTO transfers')).toEqual(['fresh']);
  });

  it('would write, were it not for the fence', async () => {
    expect(
      await freezeAt('BEGIN', (frozen) => jest.spyOn(frozen.app.get(Leases), 'fence').mockResolvedValue()),
    ).toEqual(['fresh', 'stale']);
  });
});
