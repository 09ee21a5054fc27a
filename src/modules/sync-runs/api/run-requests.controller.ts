import { Body, Controller, HttpCode, HttpStatus, Param, Post, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOperation } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import { CurrentCaller, ParseIdPipe, RequireScope } from '../../../platform/http';
import { RunRequestsService } from '../run-requests.service';
import { RescanRequestDto, RunDto, SyncRequestDto } from './sync-runs.dto';

/** The routes that start a run. The operation ids keep their released names, because generated clients name their methods after them. */
@Controller('api/v1')
export class RunRequestsController {
  constructor(private readonly requests: RunRequestsService) {}

  @Post('accounts/:id/sync')
  @RequireScope('runs:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({
    summary: "Fetch the history of all of an account's addresses",
    tags: ['Accounts'],
    operationId: 'AccountsController_sync',
  })
  @ApiAcceptedResponse({ type: RunDto })
  async syncAccount(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() { fromBlock }: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return withLocation(reply, await this.requests.syncAccount(caller, id, fromBlock));
  }

  @Post('addresses/:id/sync')
  @RequireScope('runs:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({
    summary: "Fetch an address's history",
    tags: ['Addresses'],
    operationId: 'AddressesController_sync',
  })
  @ApiAcceptedResponse({ type: RunDto })
  async syncAddress(
    @CurrentCaller() caller: Caller,
    @Param('id', ParseIdPipe) id: string,
    @Body() { fromBlock }: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return withLocation(reply, await this.requests.syncAddress(caller, id, fromBlock));
  }

  @Post('chains/:id/rescans')
  @RequireScope('runs:write')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiOperation({
    summary: 'Read a range of blocks again, for all active addresses',
    tags: ['Sync runs'],
    operationId: 'SyncRunsController_rescan',
  })
  @ApiAcceptedResponse({ type: RunDto })
  async rescan(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() body: RescanRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return withLocation(reply, await this.requests.rescan(caller, id, body));
  }
}

function withLocation(reply: FastifyReply, run: RunDto): RunDto {
  void reply.header('location', `/api/v1/sync-runs/${run.id}`);
  return run;
}
