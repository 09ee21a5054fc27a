import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CsvOperation, Operation, type Page, RequireScope } from '../../../platform/http';
import { AuditLog } from '../audit-log';
import { CsvExports } from '../csv-exports';
import { AUDIT_COLUMNS, AuditEntryDto, AuditFilterQuery, AuditQuery } from './audit.dto';

@ApiTags('Audit log')
@Controller('api/v1')
export class AuditController {
  constructor(
    private readonly audit: AuditLog,
    private readonly csv: CsvExports,
  ) {}

  @Get('audit-log')
  @RequireScope('admin')
  @Operation('List who did what, newest first', { pageOf: AuditEntryDto })
  list(@Query() query: AuditQuery): Promise<Page<AuditEntryDto>> {
    return this.audit.list(query, query);
  }

  @Get('audit-log.csv')
  @RequireScope('admin')
  @CsvOperation('Export all entries that pass a filter')
  export(
    @Query() filter: AuditFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'audit-log', filter, AUDIT_COLUMNS, (page) => this.audit.list(filter, page));
  }
}
