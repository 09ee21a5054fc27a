import { Books } from '../../../src/modules/balances';
import { BalanceChangesRepository } from '../../../src/modules/balances/store/balance-changes.repository';
import { ChainsService } from '../../../src/modules/chains';
import { Database } from '../../../src/platform/database';
import { randomAddress } from '../../../tools/devkit/anvil';
import { runSql } from '../../../tools/devkit/postgres-cluster';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { describeOnPostgres } from '../../support/database';
import { FakeBridge } from '../../support/fake-bridge';
import { countWaiters, hold } from '../../support/locks';
import { followModel } from '../../support/model-setup';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

/** Records how many rows each UPDATE of a table changes, and gives a function that tells the most. */
async function watchUpdatesOf(service: Service, table: string): Promise<(api?: Service) => Promise<number>> {
  await service.sql(`
    CREATE TABLE update_sizes (size bigint);
    CREATE FUNCTION note_size() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN INSERT INTO update_sizes SELECT count(*) FROM changed; RETURN NULL; END $$;
    CREATE TRIGGER note_size AFTER UPDATE ON ${table} REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION note_size()`);
  return async (api = service) => (await api.sql('SELECT max(size) FROM update_sizes'))[0].max;
}

describeOnPostgres('a lock that is held for long', () => {
  const chains = { ...PUSH_CHAINS, stuck: PUSH_CHAINS.pushed };
  const lockStuck = `SELECT FROM chains WHERE id = 'stuck' FOR UPDATE`;
  const register = (service: Service, address: string, ...chainIds: string[]) =>
    service.request('POST', 'addresses/bulk', {
      addresses: chainIds.map((chainId) => ({ chainId, address, externalRef: address })),
    });

  it('keeps its waiters out of the pool, so that other chains and readiness go on, and then lets them all through', async () => {
    const service = await Service.start({ chains, env: { ASSET_SYNC_DATABASE_LOCK_TIMEOUT: '1m' } });
    await service.watch('pushed', 'a');
    const release = await hold(service, lockStuck);
    const waiting = Array.from({ length: 40 }, (_, index) =>
      register(service, `w${index}`, 'stuck', ...(index % 2 ? ['pushed'] : [])),
    );
    await until(async () => (await countWaiters(service)) >= 2);

    expect(await push(service, 'a')).toMatchObject({ result: 'CREATED' });
    expect(await service.get('/health/ready')).toMatchObject({ ready: true });
    expect(await countWaiters(service)).toBeLessThanOrEqual(2);
    await release();
    expect((await Promise.all(waiting)).map(({ status }) => status)).toEqual(Array(40).fill(200));
  });

  it('gives its waiters 503 after the timeout, whatever it is a lock on, and they have changed nothing', async () => {
    const service = await Service.start({ chains, env: { ASSET_SYNC_DATABASE_LOCK_TIMEOUT: '300ms' } });
    const { id } = await service.post('webhooks', { url: 'http://127.0.0.1:1/' });
    await hold(service, `${lockStuck}; SELECT FROM webhooks FOR UPDATE`);
    const answers = await Promise.all([
      ...['a', 'b', 'c', 'd'].map((address) => register(service, address, 'stuck')),
      register(service, 'e', 'pushed', 'stuck'),
      service.request('PATCH', 'chains/stuck', { enabled: false }),
      service.request('DELETE', `webhooks/${id}`),
    ]);
    for (const { status, headers, body } of answers)
      expect([status, headers.get('retry-after'), body.code]).toEqual([503, '5', 'busy']);
    expect(await service.all('accounts')).toEqual([]);
  });

  it("is not taken on a run while its account's addresses are listed, so that it can be asked for again and cancelled", async () => {
    const bridge = await started(new FakeBridge().listen());
    const service = await Service.start({ chains: { bridged: bridge.chain() } });
    const { accountId } = await service.watch('bridged', 'a');
    await service.sql(`
      CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$;
      CREATE TRIGGER stall AFTER INSERT ON sync_run_addresses FOR EACH STATEMENT EXECUTE FUNCTION stall()`);
    async function startStalled() {
      const release = await hold(service, 'SELECT pg_advisory_xact_lock(1)');
      const { id } = await service.post(`accounts/${accountId}/sync`);
      await until(async () => (await countWaiters(service)) === 1);
      return { id, release };
    }

    const first = await startStalled();
    await service.post(`accounts/${accountId}/addresses`, { chainId: 'bridged', address: 'b' });
    await service.post(`accounts/${accountId}/sync`);
    await first.release();
    expect(await service.ended(first.id)).toMatchObject({ status: 'SUCCEEDED', progress: { done: 2 } });

    const second = await startStalled();
    expect(await service.post(`sync-runs/${second.id}/cancel`)).toMatchObject({ status: 'CANCELLED' });
    await second.release();
  });
});

describeOnPostgres("work under a chain's lock", () => {
  it('announces what a lowered fromBlock covers in batches, each transfer once, also across a restart', async () => {
    const api = await Service.start({ chains: PUSH_CHAINS, env: { ASSET_SYNC_ROLE: 'api' } });
    const { id } = await api.watch('pushed', 'a', { fromBlock: 1000 });
    await push(api, 'a', { blockHeight: 1 });
    // Most of them share one height, so that a batch must be able to end within it.
    await api.sql(
      `INSERT INTO transfers (id, tx_hash, block_height, account_id, address_id, asset_id, status, direction, historical, event_index, block_time, amount, address)
       SELECT gen_random_uuid(), n, least(n, 500), account_id, address_id, asset_id, status, direction, true, 0, now(), 1, address
       FROM transfers, generate_series(2, 3500) n`,
    );
    const largestUpdate = await watchUpdatesOf(api, 'transfers');
    await api.patch(`addresses/${id}`, { fromBlock: 101 });
    expect(await api.events('transfer.')).toHaveLength(1000);

    const worker = await api.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await until(async () => (await worker.sql('SELECT FROM pending_announcements')).length === 0);
    const announced = (await worker.events('transfer.')).map(({ data }) => data.id);
    expect([announced.length, new Set(announced).size, await largestUpdate(worker)]).toEqual([
      3400, 3400, 1000,
    ]);
  });

  it('lowers the fromBlock of many addresses in batches after a deep reorg, before it reads the new blocks', async () => {
    const { chain, service, caughtUp } = await followModel();
    const wallets = Array.from({ length: 4500 }, randomAddress);
    await service.watchAll('model', wallets);
    const largestUpdate = await watchUpdatesOf(service, 'addresses');
    chain.rewind(8);
    chain.mine(chain.payment(wallets.at(-1)!, 1));
    chain.mineEmpty(10);
    await caughtUp();
    expect(await service.eventTypes('transfer.')).toEqual(['transfer.confirmed']);
    expect(await largestUpdate()).toBe(2000);
  });
});

describeOnPostgres('a database that turns read-only', () => {
  it('is unhealthy, shows the true lag, still serves reads and scrapes, and is healthy again afterwards', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({
      env: { ASSET_SYNC_WORKER_LEASE_DURATION: '3s' },
    });
    const { key } = await service.post('api-keys', { name: 'scraper', scopes: ['metrics'] });
    const url = service.database.DATABASE_URL!;
    async function setReadOnly(value: string): Promise<void> {
      const { TEST_DATABASE_URL } = process.env;
      const name = new URL(url).pathname.slice(1);
      await runSql(TEST_DATABASE_URL!, `ALTER DATABASE ${name} SET default_transaction_read_only = ${value}`);
      await runSql(
        TEST_DATABASE_URL!,
        'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1',
        [name],
      );
    }
    await setReadOnly('on');
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(29);

    await until(async () => (await service.metric('asset_sync_chain_lag_blocks{chain="model"}')) === 30);
    await service.chainWhere('model', {
      status: 'DOWN',
      headHeight: 50,
      scannedHeight: 20,
      lastError: expect.stringContaining('read-only'),
    });
    expect(await service.as(key).get('/metrics')).toContain('asset_sync_database_writable 0');
    for (const path of ['/health', '/health/ready'])
      expect(await service.request('GET', path)).toMatchObject({
        status: 503,
        body: { error: { database: { status: 'down' } } },
      });

    await setReadOnly('off');
    await caughtUp();
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
    await until(() => service.get('/health'));
  });
});

describeOnPostgres('an opening amount', () => {
  it("is set and dropped without the chain's lock, and counts once what is committed meanwhile", async () => {
    const service = await Service.start({ chains: PUSH_CHAINS, env: { ASSET_SYNC_ROLE: 'api' } });
    await service.watch('pushed', 'a');
    const chain = await service.app.get(ChainsService).get('pushed');
    const [db, books, changes] = [
      service.app.get(Database),
      service.app.get(Books),
      service.app.get(BalanceChangesRepository),
    ];
    const pay = (amount: number, blockHeight: number, more = {}) =>
      push(service, 'a', { txHash: `tx-${amount}`, amount: String(amount), blockHeight, ...more });
    const foldAll = changes.foldAll.bind(changes);
    const payAfterFold = (...payments: Parameters<typeof pay>[]) =>
      jest.spyOn(changes, 'foldAll').mockImplementationOnce(async (...args) => {
        await foldAll(...args);
        for (const payment of payments) await pay(...payment);
      });
    await pay(1, 10);

    payAfterFold([2, 20], [4, 200], [8, 200, { status: 'SEEN', confirmations: 1 }]);
    const opening = {
      assetId: chain.assets[0]!.id,
      address: 'a',
      amount: 1_000_000_000n,
      height: 100,
      timeMs: 0,
    };
    await db.transaction((tx) => books.setOpenings(tx, chain, [opening]));
    expect(await service.all('balances')).toMatchObject([{ amount: '1004', pendingAmount: '8' }]);
    await db.transaction((tx) => foldAll(tx, [opening.assetId]));
    expect(await service.sql('SELECT unexplained FROM balances')).toEqual([{ unexplained: '997000000' }]);

    payAfterFold([16, 300]);
    await db.transaction((tx) => books.dropSomeOpenings(tx, chain, 50));
    expect(await service.all('balances')).toMatchObject([{ amount: '23', pendingAmount: '8' }]);
  });
});
