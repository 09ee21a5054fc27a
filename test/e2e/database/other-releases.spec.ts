import { Client } from 'pg';
import { DatabaseLocation, Migrator } from '../../../src/platform/database';
import { runSql } from '../../../tools/devkit/postgres-cluster';
import { until } from '../../../tools/devkit/wait';
import { onCleanup } from '../../support/cleanup';
import { createDatabase, describeOnPostgres } from '../../support/database';
import { readiness } from '../../support/health-setup';
import { followModel } from '../../support/model-setup';
import { describeWithPgBouncer, startPgBouncer } from '../../support/pgbouncer';

const STOP_THEM = /Stop all replicas/;

const migratorOf = (connectionString: string) =>
  new Migrator(new DatabaseLocation({ connectionString }, false));

async function databaseOfOlderRelease(): Promise<string> {
  const url = (await createDatabase()).DATABASE_URL!;
  await migratorOf(url).down();
  return url;
}

/** Does what an idle replica of every release does: under the program's name, it reads the chains again and again. */
async function startOlderReplica(connectionString: string): Promise<() => Promise<void>> {
  const client = new Client({ connectionString, application_name: 'asset-sync' });
  await client.connect();
  const timer = setInterval(() => void client.query('SELECT FROM chains').catch(() => undefined), 200);
  const stop = () => (clearInterval(timer), client.end());
  onCleanup(stop);
  return stop;
}

describeOnPostgres('a migration', () => {
  it('is refused while an older replica runs, and then made once by several new ones that start together', async () => {
    const url = await databaseOfOlderRelease();
    const stop = await startOlderReplica(url);
    await expect(migratorOf(url).up()).rejects.toThrow(STOP_THEM);
    await expect(migratorOf(url).down()).rejects.toThrow(STOP_THEM);
    await stop();
    expect((await Promise.all([1, 2, 3].map(() => migratorOf(url).up()))).flat()).toHaveLength(1);
  });
});

describeWithPgBouncer('a migration through PgBouncer', () => {
  it('is refused while an older replica runs, and not for the connections that it has left in the pool', async () => {
    const url = await startPgBouncer(await databaseOfOlderRelease());
    const stop = await startOlderReplica(url);
    await expect(migratorOf(url).up()).rejects.toThrow(STOP_THEM);
    await stop();
    expect((await Promise.all([1, 2].map(() => migratorOf(url).up()))).flat()).toHaveLength(1);
  });
});

describeOnPostgres('a replica that finds a newer schema', () => {
  it('turns unready, says why, does no more work, and does not start again', async () => {
    const { chain, service, wallet } = await followModel({
      env: { ASSET_SYNC_OUTBOX_GAUGES_FIXED_DELAY: '200ms' },
    });
    const url = service.database.DATABASE_URL!;
    await runSql(
      url,
      `INSERT INTO migrations (timestamp, name) VALUES (1898761600001, 'Future1898761600001')`,
    );
    const why = expect.stringContaining('newer release');
    expect(await readiness(service, 503)).toMatchObject({ error: { database: { reason: why } } });

    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(3);
    expect(await service.request('POST', 'accounts')).toMatchObject({ status: 503, body: { detail: why } });
    await until(async () => (await service.metric('asset_sync_database_writable')) === 0);
    await expect(service.restart()).rejects.toThrow('newer release');
    expect(await runSql(url, 'SELECT FROM transfers')).toEqual([]);
  });
});
