import { postgresProgram } from '../../tools/devkit/postgres-cluster';
import { onCleanup } from './cleanup';
import { borrowDatabase } from './kept/kept-databases';
import {
  clonePostgres,
  copyEmbeddedTemplate,
  dropPostgres,
  hasPostgres,
  type TestDatabase,
} from './kept/templates';

export { hasPostgres, type TestDatabase, testDirectory } from './kept/templates';

/** For suites that need more than the embedded database's one connection. */
export const describeOnPostgres = hasPostgres ? describe : describe.skip;
/** For suites that start a server of their own, or use PostgreSQL's tools. */
export const describeWithPostgresBinaries =
  hasPostgres && postgresProgram('initdb') ? describe : describe.skip;

/** A migrated database that no other test has used, with no connection to it. */
export async function createDatabase(): Promise<TestDatabase> {
  return hasPostgres
    ? createPostgresDatabase(process.env.TEST_TEMPLATE)
    : { ASSET_SYNC_DATA_DIR: copyEmbeddedTemplate() };
}

/** A migrated database that is as good as new, and much quicker to get. */
export async function usedDatabase(): Promise<TestDatabase> {
  const [database, giveBack] = await borrowDatabase();
  onCleanup(giveBack);
  return database;
}

/** Empty, unless a template is named. */
export async function createPostgresDatabase(template = 'template0'): Promise<{ DATABASE_URL: string }> {
  const url = await clonePostgres(template);
  onCleanup(() => dropPostgres(url));
  return { DATABASE_URL: url };
}

/** Every row of every table as text, which is what a dump would hold. */
export async function dumpOf(service: { sql(text: string): Promise<any[]> }): Promise<string> {
  const tables = await service.sql(`SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`);
  const rows = await service.sql(
    tables.map(({ tablename }) => `SELECT t::text AS row FROM ${tablename} t`).join(' UNION ALL '),
  );
  return rows.map(({ row }) => row).join('\n');
}
