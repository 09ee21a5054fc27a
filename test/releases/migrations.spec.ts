import { MIGRATIONS } from '../../migrations';
import { DatabaseLocation, Migrator } from '../../src/platform/database';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { createDatabase, describeOnPostgres } from '../support/database';
import { followModel } from '../support/model-setup';
import { Receiver } from '../support/receiver';

describeOnPostgres('migrations', () => {
  it('each go down and up again, and leave the data of those before them', async () => {
    const { chain, service, wallet, caughtUp } = await followModel({ database: await createDatabase() });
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
      const columns = await runSql(
        url,
        `SELECT column_name FROM information_schema.columns WHERE table_name = 'transfers'`,
      );
      const kept = (rows: any[]) => rows.map((row) => columns.map(({ column_name: name }: any) => row[name]));
      expect(await migrator.up()).toEqual(MIGRATIONS.slice(-depth).map(({ name }) => name));
      expect(await schema()).toEqual(fullSchema);
      expect(kept(await runSql(url, 'SELECT * FROM transfers'))).toEqual(
        depth < MIGRATIONS.length ? kept(transfers) : [],
      );
    }
  });

  it('leave release 0.2.0 the blocks that one address is owed of a disabled asset', async () => {
    const url = (await createDatabase()).DATABASE_URL!;
    await runSql(
      url,
      `INSERT INTO chains (id, family) VALUES ('model', 'evm');
       INSERT INTO assets (chain_id, symbol, native, decimals, enabled, disabled_from) VALUES ('model', 'T', false, 6, false, 30);
       INSERT INTO unread_blocks (chain_id, asset_id, reason, awaits_rescan, blocks) SELECT 'model', id, 'PARKED', true, '{[19,26)}' FROM assets`,
    );
    const migrator = new Migrator(new DatabaseLocation({ connectionString: url }, false));
    while ((await migrator.down()) !== 'OnePlan1798761600034');
    expect(
      await runSql(url, 'SELECT disabled_from, (SELECT count(*) FROM unread_blocks) FROM assets'),
    ).toEqual([{ disabled_from: '19', count: '0' }]);
  });

  it('record the nonces and inputs of the unfinished watches of release 0.2.0', async () => {
    const url = (await createDatabase()).DATABASE_URL!;
    const migrator = new Migrator(new DatabaseLocation({ connectionString: url }, false));
    await runSql(
      url,
      `INSERT INTO chains (id, family) VALUES ('model', 'evm');
       INSERT INTO watched_transactions (chain_id, expires_at, tx_hash, sender, nonce, request) VALUES
         ('model', now(), 'a', 'us', 7, '{}'), ('model', now(), 'b', NULL, NULL, '{"inputs": ["c:0", "c:1"]}'),
         ('model', now(), 'c', 'us', 8, '{"isUnchecked": true}'), ('model', now(), 'd', 'us', NULL, '{}')`,
    );
    while ((await migrator.down()) !== 'Attempts1798761600045');
    await migrator.up();
    const spends = await runSql(url, 'SELECT name FROM watch_spends ORDER BY name');
    expect(spends).toEqual(['c:0', 'c:1', 'us:7'].map((name) => ({ name })));
  });

  it('are not undone at all for 0.1.0 if it would not know a chain', async () => {
    const url = (await createDatabase()).DATABASE_URL!;
    await runSql(url, `INSERT INTO chains (id, family) VALUES ('btc', 'bitcoin')`);
    const migrator = new Migrator(new DatabaseLocation({ connectionString: url }, false));
    const downToTheFirst = async () => {
      while (await migrator.down());
    };
    await expect(downToTheFirst()).rejects.toThrow('Release 0.1.0 cannot open a database with the chain btc');
    const applied = (await migrator.status()).filter((migration) => migration.applied);
    expect(applied.at(-1)?.name).toBe('Search1798761600033');
  });
});
