import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Client } from 'pg';
import { postgresProgram } from '../../tools/devkit/postgres-cluster';
import { until } from '../../tools/devkit/wait';
import { testDirectory } from '../support/database';

const run = promisify(execFile);

export const CAN_DUMP = Boolean(postgresProgram('pg_dump'));

/** Dumps a database that may be in use. Gives the function that empties it and restores the dump, once no replica runs. */
export async function dump(databaseUrl: string, db: Client): Promise<() => Promise<void>> {
  const file = join(testDirectory(), 'asset-sync.dump');
  await run(postgresProgram('pg_dump')!, ['--format=custom', '--file', file, databaseUrl]);
  return async () => {
    // The last statement of a replica that was cut off may still run, and deadlock with this one.
    await until(() => db.query('DROP SCHEMA public CASCADE; CREATE SCHEMA public'));
    const options = ['--no-owner', '--exit-on-error', '--single-transaction', '--dbname', databaseUrl];
    await run(postgresProgram('pg_restore')!, [...options, file]);
  };
}
