import { AddressesService } from '../../../src/modules/accounts';
import { Database, inLane, RequestScope } from '../../../src/platform/database';
import { until } from '../../../tools/devkit/wait';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

// These hold on the embedded database too, which cannot cancel a statement.
describe("a request's work", () => {
  const ADD_ACCOUNT = 'INSERT INTO accounts (id, external_ref) VALUES (gen_random_uuid(), $1)';
  let service: Service;
  let db: Database;
  beforeAll(async () => {
    service = await Service.start({
      chains: PUSH_CHAINS,
      env: {
        ASSET_SYNC_ROLE: 'api',
        ASSET_SYNC_DATABASE_REQUEST_TIMEOUT: '1s',
        ASSET_SYNC_DATABASE_POOL_SIZE: '4',
      },
    });
    db = service.app.get(Database);
  });
  const isStored = async (ref: string) =>
    (await service.sql('SELECT FROM accounts WHERE external_ref = $1', [ref])).length > 0;

  it('is rolled back if its client goes before the commit', async () => {
    const client = new AbortController();
    const writing = inLane('general', client.signal, () =>
      db.transaction(async (tx) => {
        await tx.query(ADD_ACCOUNT, ['gone']);
        client.abort();
      }),
    );
    await expect(writing).rejects.toMatchObject({ code: 'client_gone' });
    expect(await isStored('gone')).toBe(false);
  });

  it('is not said to have changed nothing if it times out after a commit', async () => {
    const writing = inLane('general', undefined, async () => {
      await db.transaction((tx) => tx.query(ADD_ACCOUNT, ['early']));
      await db.transaction(async (tx) => {
        await tx.query(ADD_ACCOUNT, ['late']);
        await tx.query('SELECT pg_sleep(1.1)');
      });
    });
    await expect(writing).rejects.toMatchObject({ code: 'interrupted' });
    expect([await isStored('early'), await isStored('late')]).toEqual([true, false]);
  });

  it("does not include a commit's effects", async () => {
    const scopes: unknown[] = [];
    await inLane('general', undefined, () =>
      db.transaction((tx) => {
        tx.afterCommit(() => scopes.push(RequestScope.current()));
        return tx.query('SELECT 1');
      }),
    );
    expect(scopes).toEqual([undefined]);
  });

  it('includes every page of an export', async () => {
    const lanes: unknown[] = [];
    jest.spyOn(service.app.get(AddressesService), 'export').mockImplementation(() => {
      const nextCursor = lanes.push(RequestScope.current()?.lane) < 3 ? 'more' : null;
      // A page this large makes the stream wait for the socket.
      return Promise.resolve({ items: [{ label: 'x'.repeat(1_000_000) } as any], nextCursor });
    });
    await service.get('addresses.csv');
    expect(lanes).toEqual(['general', 'general', 'general']);
  });

  it('is not kept waiting by exports, although each has stored an audit entry', async () => {
    let isOver = false;
    const pastFirstPage = new Set<unknown>();
    jest
      .spyOn(service.app.get(AddressesService), 'export')
      .mockImplementation(async (_filter, { cursor }) => {
        if (cursor) pastFirstPage.add(RequestScope.current());
        await db.query('SELECT pg_sleep(0.01)');
        return { items: [], nextCursor: isOver ? null : 'more' };
      });
    const exporting = [1, 2].map(() => service.request('GET', 'addresses.csv'));
    await until(() => pastFirstPage.size === exporting.length);
    const { status } = await service.request('POST', 'accounts', {});
    isOver = true;
    await Promise.all(exporting);
    expect(status).toBe(201);
  });
});
