import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { postgresProgram, runSql, withDatabaseName } from '../../tools/devkit/postgres-cluster';
import { onCleanup } from './cleanup';

const { TEST_DATABASE_URL, TEST_TEMPLATE, TEST_SCRATCH } = process.env;

export const hasPostgres = Boolean(TEST_DATABASE_URL);
/** For suites that need more than the embedded database's one connection. */
export const describeOnPostgres = hasPostgres ? describe : describe.skip;
/** For suites that start a server of their own, or use PostgreSQL's tools. */
export const describeWithPostgresBinaries =
  hasPostgres && postgresProgram('initdb') ? describe : describe.skip;

/** The variables that point a service at a database. */
export type TestDatabase =
  | { DATABASE_URL: string; ASSET_SYNC_DATA_DIR?: never }
  | { DATABASE_URL?: never; ASSET_SYNC_DATA_DIR: string };

export function testDirectory(): string {
  return mkdtempSync(join(TEST_SCRATCH!, 'test-'));
}

/** A migrated database of the test's own. */
export async function createDatabase(): Promise<TestDatabase> {
  if (hasPostgres) return createPostgresDatabase(TEST_TEMPLATE);
  const directory = testDirectory();
  cpSync(join(TEST_SCRATCH!, '.asset-sync'), directory, { recursive: true });
  return { ASSET_SYNC_DATA_DIR: directory };
}

/** Empty, unless a template is named. */
export async function createPostgresDatabase(template = 'template0'): Promise<{ DATABASE_URL: string }> {
  const name = `${TEST_TEMPLATE}_${randomBytes(6).toString('hex')}`;
  await runSql(TEST_DATABASE_URL!, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  onCleanup(() => runSql(TEST_DATABASE_URL!, `DROP DATABASE ${name} WITH (FORCE)`));
  return { DATABASE_URL: withDatabaseName(TEST_DATABASE_URL!, name) };
}

/** Every row of every table as text, which is what a dump would hold. */
export async function dumpOf(service: { sql(text: string): Promise<any[]> }): Promise<string> {
  const tables = await service.sql(`SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`);
  const rows = await service.sql(
    tables.map(({ tablename }) => `SELECT t::text AS row FROM ${tablename} t`).join(' UNION ALL '),
  );
  return rows.map(({ row }) => row).join('\n');
}
