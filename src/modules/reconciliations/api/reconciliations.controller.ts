import type { Readable } from 'node:stream';
import { Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  CsvOperation,
  CurrentCaller,
  IdParam,
  Operation,
  type Page,
  PageQuery,
  RequireScope,
} from '../../../platform/http';
import { CsvExports } from '../../audit';
import { ReconciliationsService } from '../reconciliations.service';
import {
  DIFFERENCE_COLUMNS,
  DifferenceDto,
  ReconciliationDto,
  ReconciliationsQuery,
} from './reconciliations.dto';

@ApiTags('Reconciliations')
@Controller('api/v1')
export class ReconciliationsController {
  constructor(
    private readonly reconciliations: ReconciliationsService,
    private readonly csv: CsvExports,
  ) {}

  @Post('chains/:id/reconciliations')
  @RequireScope('runs:write')
  @Operation("Compare every active address's balances with the chain", {
    status: 202,
    type: ReconciliationDto,
  })
  async request(
    @CurrentCaller() caller: Caller,
    @Param('id') chainId: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ReconciliationDto> {
    const reconciliation = await this.reconciliations.request(caller, chainId);
    void reply.header('location', `/api/v1/reconciliations/${reconciliation.id}`);
    return reconciliation;
  }

  @Get('reconciliations')
  @RequireScope('transfers:read')
  @Operation('List reconciliations, newest first', { pageOf: ReconciliationDto })
  list(@Query() query: ReconciliationsQuery): Promise<Page<ReconciliationDto>> {
    return this.reconciliations.list(query);
  }

  @Get('reconciliations/:id')
  @RequireScope('transfers:read')
  @Operation('Get a reconciliation', { type: ReconciliationDto })
  get(@IdParam() id: string): Promise<ReconciliationDto> {
    return this.reconciliations.get(id);
  }

  @Get('reconciliations/:id/differences')
  @RequireScope('transfers:read')
  @Operation('List the balances that differ from the chain', { pageOf: DifferenceDto })
  differences(@IdParam() id: string, @Query() query: PageQuery): Promise<Page<DifferenceDto>> {
    return this.reconciliations.differences(id, query);
  }

  @Get('reconciliations/:id/differences.csv')
  @RequireScope('transfers:read')
  @CsvOperation('Export the balances that differ from the chain')
  exportDifferences(
    @IdParam() id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'differences', { reconciliationId: id }, DIFFERENCE_COLUMNS, (page) =>
      this.reconciliations.differences(id, page),
    );
  }

  @Post('reconciliations/:id/cancel')
  @RequireScope('runs:write')
  @Operation('End a reconciliation as FAILED. What it has healed stays', { type: ReconciliationDto })
  cancel(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<ReconciliationDto> {
    return this.reconciliations.cancel(caller, id);
  }
}
