import type { Config } from '../config';
import { DatabaseLocation } from './database-location';
import { startEmbeddedDatabase } from './embedded/start-embedded-database';

/** Runs `work` on the configured PostgreSQL or, without one, on the embedded database, which lives as long. */
export async function withDatabase<T>(
  config: Config,
  work: (location: DatabaseLocation) => Promise<T>,
): Promise<T> {
  const { url, dataDir } = config.database;
  if (url !== undefined) return work(new DatabaseLocation({ connectionString: url }, false));

  const embedded = await startEmbeddedDatabase(dataDir);
  try {
    const connection = { host: embedded.socketDirectory, port: 5432, user: 'postgres', ssl: false };
    return await Promise.race([work(new DatabaseLocation(connection, true)), embedded.crashed]);
  } finally {
    await embedded.stop();
  }
}
