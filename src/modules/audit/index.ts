export type { Action } from './audit-entry';
export { AuditLog, changedFields, recordMigrations } from './audit-log';
export { AuditModule } from './audit.module';
export { CsvExports } from './csv-exports';
