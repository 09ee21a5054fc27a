import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { ApiCsvResponse, ApiPaginatedResponse, type Page, RequireScope } from '../../../platform/http';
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
  @ApiOperation({ summary: 'List the fees that registered addresses paid, newest first' })
  @ApiPaginatedResponse(PostingDto)
  listFees(@Query() query: PostingsQuery): Promise<Page<PostingDto>> {
    return this.postings.list('FEE', query, query);
  }

  @Get('fees.csv')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'Export all fees that pass a filter' })
  @ApiCsvResponse()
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
  @ApiOperation({ summary: 'List what registered addresses wrapped and unwrapped, newest first' })
  @ApiPaginatedResponse(PostingDto)
  listWraps(@Query() query: PostingsQuery): Promise<Page<PostingDto>> {
    return this.postings.list('WRAP', query, query);
  }

  @Get('wraps.csv')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'Export all wraps that pass a filter' })
  @ApiCsvResponse()
  exportWraps(
    @Query() filter: PostingFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'wraps', filter, POSTING_COLUMNS, (page) =>
      this.postings.list('WRAP', filter, page),
    );
  }
}
