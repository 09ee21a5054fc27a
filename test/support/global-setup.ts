import { findBitcoind } from '../../tools/devkit/bitcoind';
import { artifact } from '../../tools/devkit/contracts';
import {
  findProgram,
  PostgresCluster,
  postgresProgram,
  runSql,
  withDatabaseName,
} from '../../tools/devkit/postgres-cluster';
import { runProgram, scratchDirectory } from '../../tools/devkit/service-process';
import { UNOPTIMIZED_WASM } from './node-options';

/** Nothing in it need survive a crash. */
const QUICK_CLUSTER = [
  'fsync=off',
  'full_page_writes=off',
  'wal_level=minimal',
  'max_wal_senders=0',
  'autovacuum=off',
  'max_connections=400',
];

export const shared = globalThis as { cluster?: PostgresCluster };

/** Finds or starts a database, and migrates a template that each test clones. */
export default async function setUp(): Promise<void> {
  const { env } = process;
  if (!env.TEST_DATABASE_URL && !env.TEST_EMBEDDED && postgresProgram('initdb')) {
    shared.cluster = await PostgresCluster.create(...QUICK_CLUSTER);
    env.TEST_DATABASE_URL = shared.cluster.url;
  }

  env.TEST_SCRATCH = scratchDirectory();
  env.TEST_TEMPLATE = `asset_sync_test_${process.pid}`;
  const url = env.TEST_DATABASE_URL;
  if (url) await runSql(url, `CREATE DATABASE ${env.TEST_TEMPLATE}`);
  const migration = runProgram(['migrate'], env.TEST_SCRATCH, {
    NODE_OPTIONS: UNOPTIMIZED_WASM,
    DATABASE_URL: url && withDatabaseName(url, env.TEST_TEMPLATE),
  });
  // Compiled meanwhile, and before the workers would each do it.
  artifact('Token');
  if ((await migration.exited) !== 0) throw new Error(migration.output);

  // For the workers. Each start of the service makes much garbage, which a larger young heap collects in one go.
  env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --max-semi-space-size=64`;

  const skipped = [
    !url &&
      'No PostgreSQL: running on the embedded database. Skipping the concurrency suites: replicas, frozen replicas, feed order, the user cache under outages, the watch cap and the simulation.',
    !postgresProgram('initdb') && 'No PostgreSQL binaries: skipping the database outage and restore suites.',
    !findBitcoind() && 'No bitcoind on the PATH or in BITCOIND: skipping the suites on a real Bitcoin node.',
    ...['pgbouncer', 'chromium', 'curl', 'jq'].map(
      (program) => !findProgram(program) && `No ${program}: skipping its suite.`,
    ),
  ].filter(Boolean);
  if (skipped.length > 0 && env.TEST_REQUIRE_ALL) throw new Error(skipped.join('\n'));
  if (!env.RECORDINGS_DIR)
    skipped.push("RECORDINGS_DIR is not set: skipping the suites on providers' recorded answers.");
  if (skipped.length > 0) console.log(`\n${skipped.join('\n')}\n`);
}
