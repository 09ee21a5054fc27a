export { ActionLog } from './action-log';
export { AuditModule } from './audit.module';
