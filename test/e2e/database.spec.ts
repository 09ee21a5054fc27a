import { execFileSync } from 'node:child_process';
import { Client } from 'pg';
import { postgresProgram, runSql } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { Ledger } from '../../docs/examples/credit-customers';
import { MIGRATIONS } from '../../migrations';
import { DatabaseLocation, Migrator } from '../../src/platform/database';
import { onCleanup } from '../support/cleanup';
import {
  createPostgresDatabase,
  describeOnPostgres,
  describeWithPostgresBinaries,
} from '../support/database';
import { followModel } from '../support/model-setup';
import { push, PUSH_CHAINS } from '../support/push-chain';
import { Receiver } from '../support/receiver';
import { launch, Service } from '../support/service';

describeOnPostgres('the feed', () => {
  it('skips no event when a transaction that began first commits last', async () => {
    const service = await Service.start({ chains: { ...PUSH_CHAINS, other: PUSH_CHAINS.pushed } });
    await Promise.all([service.watch('pushed', 'a'), service.watch('other', 'a')]);
    // The first event's transaction is held just before its commit, after it has taken its number.
    const gatekeeper = new Client(service.database.DATABASE_URL);
    await gatekeeper.connect();
    onCleanup(() => gatekeeper.end());
    await gatekeeper.query(`
      SELECT pg_advisory_lock(42);
      CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(42); RETURN NULL; END';
      CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.seq = 1) EXECUTE FUNCTION hold()`);
    const waiting = async () =>
      (
        await service.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`,
        )
      ).length;

    const first = push(service, 'a');
    await until(async () => (await waiting()) === 1);
    let secondIsDone = false;
    const second = push(service, 'a', { chainId: 'other' }).then(() => (secondIsDone = true));
    await until(async () => secondIsDone || (await waiting()) === 2);
    const early = await service.get('events');
    await gatekeeper.query('SELECT pg_advisory_unlock(42)');
    await Promise.all([first, second]);

    const late = await service.get(`events?after=${early.nextCursor}`);
    expect([...early.items, ...late.items].map(({ data }) => data.chainId)).toEqual(['pushed', 'other']);
    expect(await service.get(`events?after=${late.nextCursor}`)).toEqual({
      items: [],
      nextCursor: late.nextCursor,
    });
  });
});

describeOnPostgres('migrations', () => {
  it('each go down and up again, and leave the data of those before them', async () => {
    const { chain, service, wallet, caughtUp } = await followModel();
    const receiver = await Receiver.register(service);
    await service.post('watched-transactions', {
      chainId: 'model',
      txHash: chain.mine(chain.payment(wallet, 1)).transactions[0]!.hash,
    });
    await caughtUp();
    await service.run('chains/model/rescans', { fromBlock: 0 });
    await until(() => receiver.accepted.size >= 2);
    await service.stop();

    const url = service.database.DATABASE_URL!;
    const migrator = new Migrator(new DatabaseLocation({ connectionString: url }, false));
    const schema = () =>
      runSql(
        url,
        `SELECT table_name || column_name || data_type AS item FROM information_schema.columns WHERE table_schema = 'public'
                   UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1`,
      );
    const [fullSchema, transfers] = [await schema(), await runSql(url, 'SELECT * FROM transfers')];
    for (let depth = 1; depth <= MIGRATIONS.length; depth++) {
      for (let step = 0; step < depth; step++) await migrator.down();
      expect(await migrator.up()).toEqual(MIGRATIONS.slice(-depth).map(({ name }) => name));
      expect(await schema()).toEqual(fullSchema);
      expect(await runSql(url, 'SELECT * FROM transfers')).toEqual(
        depth < MIGRATIONS.length ? transfers : [],
      );
    }
  });

  it('are run, undone and listed by asset-sync migrate', async () => {
    const database = await createPostgresDatabase();
    const migrate = async (...args: string[]) => {
      const child = await launch(['migrate', ...args], { database });
      expect(await child.exited).toBe(0);
      return child.output
        .trim()
        .split('\n')
        .map((line) => line.split(' ')[0]);
    };
    expect(await migrate()).toEqual(MIGRATIONS.map(() => 'Applied'));
    expect(await migrate('down')).toEqual(['Undid']);
    expect(await migrate('status')).toEqual([...MIGRATIONS.slice(1).map(() => 'applied'), 'pending']);
  });
});

describeWithPostgresBinaries('a restore from an older dump, as docs/database.md describes it', () => {
  it('finds the same transfers and events again, so that nobody is credited twice', async () => {
    const { chain, service, wallet, address, caughtUp } = await followModel();
    const receiver = await Receiver.register(service);
    const ledger = new Ledger({ hotWallet: 'none', gasTank: 'none' });
    receiver.onTry = ({ event }) => {
      ledger.apply(event);
      return undefined;
    };
    const pay = async (api: Service, to: string, amount: number) => {
      chain.mine(chain.payment(to, amount));
      await caughtUp(api);
      chain.mineEmpty(2);
      await caughtUp(api);
    };
    await pay(service, wallet, 1);
    const dump = execFileSync(postgresProgram('pg_dump')!, [
      '--format=custom',
      service.database.DATABASE_URL!,
    ]);

    const late = { accountId: address.accountId, chainId: 'model', address: `0x${'cd'.repeat(20)}` };
    await service.post('addresses/bulk', { addresses: [late] });
    const [{ fromBlock }] = await service.all(`addresses?address=${late.address}`);
    await pay(service, wallet, 20);
    await pay(service, late.address, 300);
    const [transfers, events, { nextCursor }] = [
      await service.transfers(),
      await service.events('transfer.confirmed'),
      await service.get('events'),
    ];
    await until(() => events.every(({ id }) => receiver.accepted.has(id)));
    await service.stop();

    const database = await createPostgresDatabase();
    execFileSync(
      postgresProgram('pg_restore')!,
      ['--no-owner', '--exit-on-error', '--dbname', database.DATABASE_URL],
      { input: dump },
    );
    // Spares the test the wait for the dump's leases to end.
    await runSql(
      database.DATABASE_URL,
      'UPDATE chains SET lease_until = NULL; UPDATE webhooks SET lease_until = NULL',
    );
    const apiOnly = await Service.start({ ...service.options, database, env: { ASSET_SYNC_ROLE: 'api' } });
    await apiOnly.post('addresses/bulk', { addresses: [{ ...late, fromBlock }] });
    const restored = await apiOnly.restart({ env: { ASSET_SYNC_ROLE: 'all' } });
    await restored.runsEnded();
    await pay(restored, wallet, 4000);

    expect((await restored.transfers()).slice(0, 3).map(({ id }) => id)).toEqual(
      transfers.map(({ id }) => id),
    );
    const eventsAgain = await restored.events('transfer.confirmed');
    expect(
      eventsAgain
        .slice(0, 3)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(events.map(({ id }) => id).sort());
    await until(
      async () =>
        (await restored.all('deliveries?status=DELIVERED')).length === (await restored.events()).length,
    );
    expect([...ledger.balances.values()]).toEqual([4321n]);
    expect(await restored.request('GET', `events?after=${nextCursor}`)).toMatchObject({ status: 410 });
  });
});
