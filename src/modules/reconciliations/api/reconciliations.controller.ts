import type { Readable } from 'node:stream';
import { Controller, Get, HttpCode, HttpStatus, Param, Post, Query, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  ApiCsvResponse,
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  PageQuery,
  ParseIdPipe,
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
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({ summary: "Compare every active address's balances with the chain" })
  @ApiAcceptedResponse({ type: ReconciliationDto })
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
  @ApiOperation({ summary: 'List reconciliations, newest first' })
  @ApiPaginatedResponse(ReconciliationDto)
  list(@Query() query: ReconciliationsQuery): Promise<Page<ReconciliationDto>> {
    return this.reconciliations.list(query);
  }

  @Get('reconciliations/:id')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'Get a reconciliation' })
  @ApiOkResponse({ type: ReconciliationDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<ReconciliationDto> {
    return this.reconciliations.get(id);
  }

  @Get('reconciliations/:id/differences')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'List the balances that differ from the chain' })
  @ApiPaginatedResponse(DifferenceDto)
  differences(@Param('id', ParseIdPipe) id: string, @Query() query: PageQuery): Promise<Page<DifferenceDto>> {
    return this.reconciliations.differences(id, query);
  }

  @Get('reconciliations/:id/differences.csv')
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'Export the balances that differ from the chain' })
  @ApiCsvResponse()
  exportDifferences(
    @Param('id', ParseIdPipe) id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return this.csv.send(reply, 'differences', { reconciliationId: id }, DIFFERENCE_COLUMNS, (page) =>
      this.reconciliations.differences(id, page),
    );
  }

  @Post('reconciliations/:id/cancel')
  @RequireScope('runs:write')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'End a reconciliation as FAILED. What it has healed stays' })
  @ApiOkResponse({ type: ReconciliationDto })
  cancel(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<ReconciliationDto> {
    return this.reconciliations.cancel(caller, id);
  }
}
