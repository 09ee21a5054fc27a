import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { runSql, withDatabaseName } from '../../../tools/devkit/postgres-cluster';

const { TEST_DATABASE_URL, TEST_TEMPLATE, TEST_SCRATCH } = process.env;

export const hasPostgres = Boolean(TEST_DATABASE_URL);

/** The variables that point a service at a database. */
export type TestDatabase =
  | { DATABASE_URL: string; ASSET_SYNC_DATA_DIR?: never }
  | { DATABASE_URL?: never; ASSET_SYNC_DATA_DIR: string };

export function testDirectory(): string {
  return mkdtempSync(join(TEST_SCRATCH!, 'test-'));
}

/** Gives the directory of a new, migrated embedded database. */
export function copyEmbeddedTemplate(): string {
  const directory = testDirectory();
  cpSync(join(TEST_SCRATCH!, '.asset-sync'), directory, { recursive: true });
  return directory;
}

/** Gives the URL of a new database, by default a migrated one. */
export async function clonePostgres(template = TEST_TEMPLATE): Promise<string> {
  const name = `${TEST_TEMPLATE}_${randomBytes(6).toString('hex')}`;
  await runSql(TEST_DATABASE_URL!, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return withDatabaseName(TEST_DATABASE_URL!, name);
}

export async function dropPostgres(url: string): Promise<void> {
  await runSql(TEST_DATABASE_URL!, `DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
}
