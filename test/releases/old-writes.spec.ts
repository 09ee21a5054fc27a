import { Client, DatabaseError } from 'pg';
import { FORMAT_MARKER } from '../../src/platform/database/connecting/format-marker';
import { onCleanup } from '../support/cleanup';
import { createPostgresDatabase, describeOnPostgres } from '../support/database';
import { launch } from '../support/service';
import { Release, type Statement } from './support/release';
import { restoreDump } from './support/restore';

const UNIQUE_VIOLATION = '23505';
const CONSTRAINT_VIOLATION_CLASS = '23';

/** A plain connection, like that of a replica which was left running. */
async function connectToDump(release: Release) {
  const database = await createPostgresDatabase();
  await restoreDump(release, database.DATABASE_URL);
  const client = new Client(database.DATABASE_URL);
  await client.connect();
  onCleanup(() => client.end());
  return { database, client };
}

/** Gives PostgreSQL's error, if there is one. */
async function send(client: Client, { text, parameters }: Statement): Promise<DatabaseError | undefined> {
  try {
    await client.query(text, parameters);
    return undefined;
  } catch (error) {
    if (error instanceof DatabaseError) return error;
    throw error;
  }
}

async function sendAndRollBack(client: Client, statement: Statement, emptied?: string) {
  await client.query('BEGIN');
  if (emptied) await client.query(`TRUNCATE ${emptied} CASCADE`);
  const error = await send(client, statement);
  await client.query('ROLLBACK');
  return error;
}

async function rowsOfAllTables(client: Client): Promise<Record<string, unknown[]>> {
  const tables = await client.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const rows: Record<string, unknown[]> = {};
  for (const { tablename } of tables.rows) {
    rows[tablename] = (await client.query(`SELECT whole::text FROM "${tablename}" whole ORDER BY 1`)).rows;
  }
  return rows;
}

describeOnPostgres.each(Release.all())('the writes of a $version replica', (release) => {
  const statements = release.read('statements.json');

  it('all succeed before the migration', async () => {
    const { client } = await connectToDump(release);
    const failures = [];
    for (const statement of statements) {
      let error = await sendAndRollBack(client, statement);
      // The dump already has the row that this very statement inserted.
      if (error?.code === UNIQUE_VIOLATION) error = await sendAndRollBack(client, statement, error.table);
      if (error) failures.push(`${error.message}: ${statement.text}`);
    }
    expect(statements).not.toEqual([]);
    expect(failures).toEqual([]);
  });

  // Only a replica of an older format must be shut out, since it knows nothing of the leases and locks that came after it.
  if (statements.some(({ text }) => text.includes(FORMAT_MARKER))) return;

  it('all fail after the migration, and change no table', async () => {
    const { database, client } = await connectToDump(release);
    const migration = await launch(['migrate'], { database });
    expect({ code: await migration.exited, output: migration.output }).toMatchObject({ code: 0 });
    const before = await rowsOfAllTables(client);

    const letThrough = [];
    for (const statement of statements) {
      const error = await send(client, statement);
      // A constraint stops only these parameters, and would let others through.
      if (!error || error.code?.startsWith(CONSTRAINT_VIOLATION_CLASS)) letThrough.push(statement.text);
    }
    expect(letThrough).toEqual([]);
    expect(await rowsOfAllTables(client)).toEqual(before);
  });
});
