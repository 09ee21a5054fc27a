import type { Readable } from 'node:stream';
import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  CsvOperation,
  CurrentCaller,
  IdParam,
  Operation,
  type Page,
  RequireScope,
} from '../../../platform/http';
import { CsvExports } from '../../audit';
import { DepositStart } from '../deposit-start';
import { DepositsService } from '../deposits.service';
import { Reviews } from '../review/reviews';
import {
  ApproveDto,
  DEPOSIT_COLUMNS,
  DepositDto,
  DepositFilterQuery,
  DepositsQuery,
  DepositsStartedDto,
  RejectDto,
} from './deposits.dto';

@ApiTags('Deposits')
@Controller('api/v1')
export class DepositsController {
  constructor(
    private readonly deposits: DepositsService,
    private readonly reviews: Reviews,
    private readonly depositStart: DepositStart,
    private readonly csv: CsvExports,
  ) {}

  @Get('deposits')
  @RequireScope('transfers:read')
  @Operation('List deposits, newest first', { pageOf: DepositDto })
  list(@Query() query: DepositsQuery): Promise<Page<DepositDto>> {
    return this.deposits.list(query, query);
  }

  @Get('deposits.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export all deposits that pass a filter')
  export(
    @Query() filter: DepositFilterQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'deposits', filter, DEPOSIT_COLUMNS, (page) =>
      this.deposits.list(filter, page),
    );
  }

  @Post('deposits/start')
  @RequireScope('admin')
  @Operation('Start making deposits, in a database from before accounts had roles', {
    type: DepositsStartedDto,
  })
  async start(@CurrentCaller() caller: Caller): Promise<DepositsStartedDto> {
    await this.depositStart.start(caller);
    return { started: true };
  }

  @Get('deposits/:id')
  @RequireScope('transfers:read')
  @Operation('Get a deposit', { type: DepositDto })
  get(@IdParam() id: string): Promise<DepositDto> {
    return this.deposits.get(id);
  }

  @Post('deposits/:id/approve')
  @RequireScope('deposits:review')
  @Operation('Credit a deposit that is in review, or was rejected', { type: DepositDto })
  approve(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: ApproveDto,
  ): Promise<DepositDto> {
    return this.reviews.approve(caller, id, body);
  }

  @Post('deposits/:id/reject')
  @RequireScope('deposits:review')
  @Operation('Reject a deposit that is in review or, as an admin, take a credit back', { type: DepositDto })
  reject(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() body: RejectDto,
  ): Promise<DepositDto> {
    return this.reviews.reject(caller, id, body);
  }
}
