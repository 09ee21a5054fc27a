import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditController } from './api/audit.controller';
import { AuditLog } from './audit-log';
import { AuditPruningJob } from './audit-pruning.job';
import { CsvExports } from './csv-exports';
import { AuditEntryEntity } from './store/audit-entry.entity';
import { AuditRepository } from './store/audit.repository';

@Module({
  imports: [TypeOrmModule.forFeature([AuditEntryEntity])],
  controllers: [AuditController],
  providers: [AuditRepository, AuditLog, CsvExports, AuditPruningJob],
  exports: [AuditLog, CsvExports],
})
export class AuditModule {}
