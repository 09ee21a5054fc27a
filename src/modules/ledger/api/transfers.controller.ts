import type { Readable } from 'node:stream';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags, IntersectionType } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { CsvOperation, IdParam, Operation, type Page, PageQuery, RequireScope } from '../../../platform/http';
import { CsvExports } from '../../audit';
import { TransfersService } from '../transfers.service';
import { ActivityDto, ActivityQuery } from './activity.dto';
import { TRANSFER_COLUMNS } from './transfers-csv';
import { TransferDto, TransferFilterQuery } from './transfers.dto';

class TransfersQuery extends IntersectionType(TransferFilterQuery, PageQuery) {}

@ApiTags('Transfers')
@Controller('api/v1')
export class TransfersController {
  constructor(
    private readonly transfers: TransfersService,
    private readonly csv: CsvExports,
  ) {}

  @Get('transfers')
  @RequireScope('transfers:read')
  @Operation('List transfers, newest first', { pageOf: TransferDto })
  list(@Query() query: TransfersQuery): Promise<Page<TransferDto>> {
    return this.transfers.list(query, query);
  }

  @Get('transfers.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all transfers that pass a filter')
  export(
    @Query() filter: TransferFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'transfers', filter, TRANSFER_COLUMNS, (page) =>
      this.transfers.list(filter, page),
    );
  }

  @Get('transfer-activity')
  @RequireScope('transfers:read')
  @Operation('Count live transfers in each of the last 24 buckets of time', { type: ActivityDto })
  activity(@Query() { minutes }: ActivityQuery): Promise<ActivityDto> {
    return this.transfers.activity(minutes);
  }

  @Get('transfers/:id')
  @RequireScope('transfers:read')
  @Operation('Get a transfer', { type: TransferDto })
  get(@IdParam() id: string): Promise<TransferDto> {
    return this.transfers.get(id);
  }
}
