// Making a database takes longer than most tests, so each worker keeps those that its tests have used, and empties them.
import childProcess from 'node:child_process';
import { once } from 'node:events';
import { type ClientConfig, Pool } from 'pg';
import { DatabaseLocation } from '../../../src/platform/database';
import { EMBEDDED_SERVER } from './in-process';
import {
  clonePostgres,
  copyEmbeddedTemplate,
  dropPostgres,
  hasPostgres,
  type TestDatabase,
} from './templates';
import { keepPoolsOf } from './kept-pools';
import { noteWayBack } from './way-back';

interface KeptDatabase {
  variables: TestDatabase;
  connection: ClientConfig;
  empty(): Promise<boolean>;
  discard(): Promise<unknown>;
}

const idle: KeptDatabase[] = [];
const lent = new Set<KeptDatabase>();

async function keepOnPostgres(): Promise<KeptDatabase> {
  const connection = { connectionString: await clonePostgres() };
  const pool = new Pool({ ...connection, allowExitOnIdle: true }).on('error', () => undefined);
  keepPoolsOf(connection.connectionString);
  return {
    variables: { DATABASE_URL: connection.connectionString },
    connection,
    empty: await noteWayBack(pool),
    discard: () => dropPostgres(connection.connectionString),
  };
}

async function keepEmbedded(): Promise<KeptDatabase> {
  const directory = copyEmbeddedTemplate();
  const server = childProcess.fork(EMBEDDED_SERVER, [directory], { execArgv: [], stdio: 'ignore' });
  const [{ socketDirectory, failure }] = await once(server, 'message');
  if (failure) throw new Error(failure);
  // The server ends by itself with the worker.
  for (const handle of [server, server.channel!]) handle.unref();
  const connection = { host: socketDirectory, port: 5432, user: 'postgres', ssl: false };
  return {
    variables: { ASSET_SYNC_DATA_DIR: directory },
    connection,
    // The embedded database has no connection to spare.
    empty: await noteWayBack(new Pool({ ...connection, maxUses: 1 })),
    discard: () => {
      server.ref();
      server.disconnect();
      return once(server, 'exit');
    },
  };
}

/** A migrated database that is running already, and the function that gives it back. */
export async function borrowDatabase(): Promise<[TestDatabase, () => Promise<void>]> {
  const database = idle.pop() ?? (await (hasPostgres ? keepOnPostgres() : keepEmbedded()));
  lent.add(database);
  const giveBack = async () => {
    if (!lent.delete(database)) return;
    if (await database.empty()) idle.push(database);
    else await database.discard();
  };
  return [database.variables, giveBack];
}

const lentIn = (directory?: string) =>
  [...lent].find(({ variables }) => directory && variables.ASSET_SYNC_DATA_DIR === directory);

/** Where the embedded database in this directory listens, if it is a borrowed one. */
export function locationOfBorrowed(directory: string): DatabaseLocation | undefined {
  const database = lentIn(directory);
  return database && new DatabaseLocation(database.connection, true);
}

/** Frees a borrowed embedded database's directory, for a process that will open it by itself. */
export async function closeIfBorrowed(directory?: string): Promise<void> {
  const database = lentIn(directory);
  if (database && lent.delete(database)) await database.discard();
}
