import { Body, Controller, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, RequireScope } from '../../../platform/http';
import { RunRequestsService } from '../run-requests.service';
import { RescanRequestDto, RunDto, SyncRequestDto } from './sync-runs.dto';

/** The routes that start a run. The operation ids keep their released names, because generated clients name their methods after them. */
@Controller('api/v1')
export class RunRequestsController {
  constructor(private readonly requests: RunRequestsService) {}

  @Post('accounts/:id/sync')
  @RequireScope('runs:write')
  @Operation("Fetch the history of all of an account's addresses", {
    status: 202,
    type: RunDto,
    tags: ['Accounts'],
    operationId: 'AccountsController_sync',
  })
  async syncAccount(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() { fromBlock }: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return withLocation(reply, await this.requests.syncAccount(caller, id, fromBlock));
  }

  @Post('addresses/:id/sync')
  @RequireScope('runs:write')
  @Operation("Fetch an address's history", {
    status: 202,
    type: RunDto,
    tags: ['Addresses'],
    operationId: 'AddressesController_sync',
  })
  async syncAddress(
    @CurrentCaller() caller: Caller,
    @IdParam() id: string,
    @Body() { fromBlock }: SyncRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return withLocation(reply, await this.requests.syncAddress(caller, id, fromBlock));
  }

  @Post('chains/:id/rescans')
  @RequireScope('runs:write')
  @Operation('Read a range of blocks again, for all active addresses', {
    status: 202,
    type: RunDto,
    tags: ['Sync runs'],
    operationId: 'SyncRunsController_rescan',
  })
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
