import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiProduces, ApiTags, IntersectionType } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, AnswersPage, IdParam, type Page, PageQuery } from '../../platform/http';
import { transfersCsv } from './transfers-csv';
import { ActivityDto, ActivityQuery, TransferDto, TransferFilter } from './transfers.dto';
import { TransfersService } from './transfers.service';

class TransfersQuery extends IntersectionType(TransferFilter, PageQuery) {}

@ApiTags('Transfers')
@Controller('api/v1')
export class TransfersController {
  constructor(private readonly transfers: TransfersService) {}

  @Get('transfers')
  @AnswersPage('List transfers, newest first', TransferDto)
  list(@Query() query: TransfersQuery): Promise<Page<TransferDto>> {
    return this.transfers.list(query, query);
  }

  @Get('transfers.csv')
  @Answers(200, 'Export all transfers that pass a filter', String)
  @ApiProduces('text/csv')
  async export(
    @Query() filter: TransferFilter,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    const csv = await transfersCsv((cursor) => this.transfers.list(filter, { cursor, limit: 1000 }));
    void reply
      .type('text/csv; charset=utf-8')
      .header('content-disposition', 'attachment; filename="transfers.csv"');
    return csv;
  }

  @Get('transfer-activity')
  @Answers(200, 'Count live transfers in each of the last 24 buckets of time', ActivityDto)
  activity(@Query() { minutes }: ActivityQuery): Promise<ActivityDto> {
    return this.transfers.activity(minutes);
  }

  @Get('transfers/:id')
  @Answers(200, 'Get a transfer', TransferDto)
  get(@IdParam() id: string): Promise<TransferDto> {
    return this.transfers.get(id);
  }
}
