import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { callerOf, type CsvColumns, csvFile, type Page, type PageQuery } from '../../platform/http';
import { AuditLog } from './audit-log';

/** Answers a request with a CSV file. */
@Injectable()
export class CsvExports {
  constructor(private readonly audit: AuditLog) {}

  /** No row is sent until the export, with its filter, is in the audit log. */
  send<Item extends object>(
    reply: FastifyReply,
    name: string,
    filter: object,
    columns: CsvColumns<Item>,
    readPage: (query: PageQuery) => Promise<Page<Item>>,
  ): Promise<Readable> {
    const entry = { action: 'export.download', targetId: `${name}.csv`, after: filter } as const;
    return csvFile(reply, name, columns, async (query) => {
      const page = await readPage(query);
      if (query.cursor === undefined) await this.audit.recordAlone(callerOf(reply.request), entry);
      return page;
    });
  }
}
