import { Module } from '@nestjs/common';
import { ActionLog } from './action-log';

@Module({ providers: [ActionLog], exports: [ActionLog] })
export class AuditModule {}
