export { batchOf } from './batch';
export { Database } from './database';
export { DatabaseError, DatabaseUnavailableError, violates } from './database-error';
export { DatabaseLocation } from './database-location';
export { DatabaseModule } from './database.module';
export { Migrator } from './migrator';
export { advisoryLockSql, columnsOf, msFromNow, queryOne, type Sql, type Transaction } from './sql';
export { withDatabase } from './with-database';
