import { join } from 'node:path';
import { testDirectory } from './database';

/** Points a service at a new embedded database, also when PostgreSQL is available. */
export const embeddedDatabase = () => ({ ASSET_SYNC_DATA_DIR: join(testDirectory(), 'data') });
