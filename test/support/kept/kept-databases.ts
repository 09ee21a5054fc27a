// Making a database takes longer than most tests, so each worker keeps those that its tests have used, and empties them.
import { Pool } from 'pg';
import type { Config } from '../../../src/platform/config';
import { DatabaseLocation, withDatabase } from '../../../src/platform/database';
import './in-process';
import {
  clonePostgres,
  copyEmbeddedTemplate,
  dropPostgres,
  hasPostgres,
  type TestDatabase,
} from './templates';
import { keepPoolsOf } from './kept-pools';
import { prepareStatementsOn } from './prepared-statements';
import { noteWayBack } from './way-back';

interface KeptDatabase {
  variables: TestDatabase;
  location: DatabaseLocation;
  empty(): Promise<boolean>;
  discard(): Promise<unknown>;
}

const idle: KeptDatabase[] = [];
const lent = new Set<KeptDatabase>();

async function keepOnPostgres(): Promise<KeptDatabase> {
  const connectionString = await clonePostgres();
  const pool = new Pool({ connectionString, allowExitOnIdle: true }).on('error', () => undefined);
  keepPoolsOf(connectionString);
  return {
    variables: { DATABASE_URL: connectionString },
    location: new DatabaseLocation({ connectionString }, false),
    empty: await noteWayBack(pool),
    discard: () => dropPostgres(connectionString),
  };
}

function keepEmbedded(): Promise<KeptDatabase> {
  const dataDir = copyEmbeddedTemplate();
  return new Promise((resolve, reject) => {
    const lifetime: Promise<void> = withDatabase({ database: { dataDir } } as Config, async (location) => {
      // The embedded database has no connection to spare.
      const empty = await noteWayBack(new Pool({ ...location.connection, maxUses: 1 }));
      const variables = { ASSET_SYNC_DATA_DIR: dataDir };
      await new Promise<void>((end) =>
        resolve({ variables, location, empty, discard: () => (end(), lifetime) }),
      );
    });
    lifetime.catch(reject);
  });
}

async function keepAnother(): Promise<KeptDatabase> {
  const database = await (hasPostgres ? keepOnPostgres() : keepEmbedded());
  prepareStatementsOn(database.location);
  return database;
}

/** A migrated database that is running already, and the function that gives it back. */
export async function borrowDatabase(): Promise<[TestDatabase, () => Promise<void>]> {
  const database = idle.pop() ?? (await keepAnother());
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
  return lentIn(directory)?.location;
}

/** Frees a borrowed embedded database's directory, for a process that will open it by itself. */
export async function closeIfBorrowed(directory?: string): Promise<void> {
  const database = lentIn(directory);
  if (database && lent.delete(database)) await database.discard();
}
