import { PostgresCluster, runSql, withDatabaseName } from '../../../tools/devkit/postgres-cluster';
import { onCleanup } from '../../support/cleanup';
import { describeWithPostgresBinaries } from '../../support/database';
import { ROUTES_BY_ACCESS } from '../../support/routes';
import { addBallast, ballastId, type Load, SMALL_TABLES, spreadRows } from './support/ballast';
import { BASE_BUFFERS, overBudget, unusedExceptions } from './support/budget';
import { Jobs } from './support/jobs';
import { LOGGING_SETTINGS, recordExecutions } from './support/plan-log';
import { readEverything } from './support/reads';
import {
  deliverEvents,
  followChain,
  keepBooks,
  manageAccess,
  payWithdrawals,
  readPast,
  reviewDeposits,
  takeReports,
} from './support/work';
import { startWorld, type World } from './support/world';

/** As many as the pool has connections, and more than the five runs after which PostgreSQL keeps a plan. */
const EIGHT = [1, 2, 3, 4, 5, 6, 7, 8];

/** What happens to the tables before they get the load that the test works on. */
const STATES: Record<string, (world: World) => Promise<unknown>> = {
  'were never analysed': () => Promise.resolve(),
  'were analysed while empty': async ({ url, api }) => {
    await runSql(url, 'VACUUM ANALYZE');
    // Connections now keep the plans of foreign keys' checks, made for tiny tables.
    await Promise.all(
      EIGHT.map((name) =>
        api.watchAll(
          'pushed',
          EIGHT.map((digit) => `${name} ${digit}`),
        ),
      ),
    );
  },
  'were analysed without the chain, its assets, its webhook and most statuses': ({ url, receiver }) =>
    addBallast(url, { number: 0, isForeign: true, isUniform: true }, receiver.url).then(() =>
      runSql(url, 'ANALYZE'),
    ),
  'were analysed at lower heights, times and sequence numbers': ({ url, receiver }) =>
    addBallast(url, { number: 0, isUniform: true }, receiver.url).then(() => runSql(url, 'ANALYZE')),
};

const LOAD: Load = { number: 1 };

/** The tables that could be read whole within any statement's budget, and are not known to stay small. */
async function tablesWithoutBallast(url: string): Promise<unknown[]> {
  return runSql(
    url,
    `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> ALL($1) AND pg_relation_size(schemaname || '.' || tablename) / 8192 <= $2`,
    [Object.values(SMALL_TABLES).flat(), BASE_BUFFERS],
  );
}

function routesNotAmong(served: Set<string>): string[] {
  return Object.values(ROUTES_BY_ACCESS)
    .flat()
    .filter((route) => {
      const pattern = new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]+')}$`);
      return ![...served].some((request) => pattern.test(request));
    });
}

describeWithPostgresBinaries('no statement reads rows that it does not need', () => {
  let cluster: PostgresCluster;
  beforeAll(async () => {
    cluster = await PostgresCluster.create(...LOGGING_SETTINGS);
    onCleanup(() => cluster.destroy());
  });

  it.each(Object.keys(STATES))('on tables that %s', async (state) => {
    const name = `state_${Object.keys(STATES).indexOf(state)}`;
    await runSql(cluster.url, `CREATE DATABASE ${name}`);
    const world = await startWorld(withDatabaseName(cluster.url, name));
    const { url, api, service, receiver } = world;
    await spreadRows(url);
    await STATES[state]!(world);

    const jobs = new Jobs(service);
    const executionsSoFar = await jobs.pausedDuring(
      addBallast(url, LOAD, receiver.url).then(() => recordExecutions(url)),
    );
    await manageAccess(world);
    const wallet = await followChain(world, LOAD);
    await readPast(world, wallet, LOAD);
    await payWithdrawals(world);
    await reviewDeposits(world);
    await takeReports(world);
    await deliverEvents(world, LOAD);
    await readEverything(world, LOAD, wallet);
    await keepBooks(world, wallet);
    await jobs.runAll();
    await api.request('DELETE', `webhooks/${ballastId('webhook', LOAD, 0)}`);
    await jobs.runAll();
    await service.stop();

    const executions = await executionsSoFar();
    expect(overBudget(executions)).toEqual([]);
    expect(unusedExceptions(executions)).toEqual([]);
    expect(await tablesWithoutBallast(url)).toEqual([]);
    expect(routesNotAmong(api.served)).toEqual([]);
    expect(jobs.namesWithoutWork()).toEqual([]);
  });
});
