import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CsvOperation, Operation, type Page, RequireScope } from '../../../platform/http';
import { CsvExports } from '../../audit';
import { PostingsService } from '../postings/postings.service';
import { POSTING_COLUMNS, PostingDto, PostingFilterQuery, PostingsQuery } from './postings.dto';

@ApiTags('Balances')
@Controller('api/v1')
export class PostingsController {
  constructor(
    private readonly postings: PostingsService,
    private readonly csv: CsvExports,
  ) {}

  @Get('fees')
  @RequireScope('transfers:read')
  @Operation('List the fees that registered addresses paid, newest first', { pageOf: PostingDto })
  listFees(@Query() query: PostingsQuery): Promise<Page<PostingDto>> {
    return this.postings.list('FEE', query, query);
  }

  @Get('fees.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all fees that pass a filter')
  exportFees(
    @Query() filter: PostingFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'fees', filter, POSTING_COLUMNS, (page) =>
      this.postings.list('FEE', filter, page),
    );
  }

  @Get('wraps')
  @RequireScope('transfers:read')
  @Operation('List what registered addresses wrapped and unwrapped, newest first', { pageOf: PostingDto })
  listWraps(@Query() query: PostingsQuery): Promise<Page<PostingDto>> {
    return this.postings.list('WRAP', query, query);
  }

  @Get('wraps.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all wraps that pass a filter')
  exportWraps(
    @Query() filter: PostingFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'wraps', filter, POSTING_COLUMNS, (page) =>
      this.postings.list('WRAP', filter, page),
    );
  }

  @Get('protocol-changes')
  @RequireScope('transfers:read')
  @Operation('List what staking, rewards and the like did to balances, newest first', { pageOf: PostingDto })
  listProtocolChanges(@Query() query: PostingsQuery): Promise<Page<PostingDto>> {
    return this.postings.list('PROTOCOL', query, query);
  }

  @Get('protocol-changes.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all protocol changes that pass a filter')
  exportProtocolChanges(
    @Query() filter: PostingFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'protocol-changes', filter, POSTING_COLUMNS, (page) =>
      this.postings.list('PROTOCOL', filter, page),
    );
  }
}
