export { takeAdvisoryLock } from './advisory-lock';
export { spellingsInAnyCase } from './any-case';
export { type BatchColumn, batchOf } from './batch';
export { blockRangesSql, blockSpanSql, STARTS_IN_REPLACED_SQL } from './block-ranges';
export {
  DatabaseError,
  DatabaseUnavailableError,
  LockTimeoutError,
  NewerSchemaError,
  RequestStoppedError,
  violates,
} from './database-error';
export { DatabaseLocation } from './database-location';
export { DatabaseModule } from './database.module';
export { Database } from './database';
export { type MigrationRecord, Migrator } from './migrator';
export { allRowsSql, CHECKS_KEYS_BY_INDEX_SQL, filterSql, firstRowsSql, forEachSql, pageSql } from './plans';
export { inLane, outsideRequest, RequestScope } from './requests/request-scope';
export { SharedCommits } from './requests/shared-commits';
export {
  allOf,
  epochMsSql,
  givenOnly,
  msFromNow,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from './sql';
export { withDatabase } from './with-database';
