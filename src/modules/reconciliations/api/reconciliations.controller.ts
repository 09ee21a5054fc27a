import type { Readable } from 'node:stream';
import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  ApiCsvResponse,
  ApiPaginatedResponse,
  csvFile,
  EmptyDto,
  type Page,
  PageQuery,
  ParseIdPipe,
} from '../../../platform/http';
import { CurrentCaller } from '../../auth';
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
  constructor(private readonly reconciliations: ReconciliationsService) {}

  @Post('chains/:id/reconciliations')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({ summary: "Compare every active address's balances with the chain" })
  @ApiAcceptedResponse({ type: ReconciliationDto })
  async request(
    @CurrentCaller() caller: Caller,
    @Param('id') chainId: string,
    @Body() _body: EmptyDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ReconciliationDto> {
    const reconciliation = await this.reconciliations.request(caller, chainId);
    void reply.header('location', `/api/v1/reconciliations/${reconciliation.id}`);
    return reconciliation;
  }

  @Get('reconciliations')
  @ApiOperation({ summary: 'List reconciliations, newest first' })
  @ApiPaginatedResponse(ReconciliationDto)
  list(@Query() query: ReconciliationsQuery): Promise<Page<ReconciliationDto>> {
    return this.reconciliations.list(query);
  }

  @Get('reconciliations/:id')
  @ApiOperation({ summary: 'Get a reconciliation' })
  @ApiOkResponse({ type: ReconciliationDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<ReconciliationDto> {
    return this.reconciliations.get(id);
  }

  @Get('reconciliations/:id/differences')
  @ApiOperation({ summary: 'List the balances that differ from the chain' })
  @ApiPaginatedResponse(DifferenceDto)
  differences(@Param('id', ParseIdPipe) id: string, @Query() query: PageQuery): Promise<Page<DifferenceDto>> {
    return this.reconciliations.differences(id, query);
  }

  @Get('reconciliations/:id/differences.csv')
  @ApiOperation({ summary: 'Export the balances that differ from the chain' })
  @ApiCsvResponse()
  exportDifferences(
    @Param('id', ParseIdPipe) id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Readable> {
    return csvFile(reply, 'differences', DIFFERENCE_COLUMNS, (page) =>
      this.reconciliations.differences(id, page),
    );
  }

  @Post('reconciliations/:id/cancel')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'End a reconciliation as FAILED. What it has healed stays' })
  @ApiOkResponse({ type: ReconciliationDto })
  cancel(
    @CurrentCaller() caller: Caller,
    @Body() _body: EmptyDto,
    @Param('id', ParseIdPipe) id: string,
  ): Promise<ReconciliationDto> {
    return this.reconciliations.cancel(caller, id);
  }
}
