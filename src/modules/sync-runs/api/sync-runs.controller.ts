import { Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { SyncRunsService } from '../sync-runs.service';
import { RunAddressDto, RunAddressesQuery, RunDto, RunsQuery } from './sync-runs.dto';

@ApiTags('Sync runs')
@Controller('api/v1')
export class SyncRunsController {
  constructor(private readonly runs: SyncRunsService) {}

  @Get('sync-runs')
  @RequireScope('runs:read')
  @Operation('List runs, newest first', { pageOf: RunDto })
  list(@Query() query: RunsQuery): Promise<Page<RunDto>> {
    return this.runs.list(query);
  }

  @Get('sync-runs/:id')
  @RequireScope('runs:read')
  @Operation('Get a run', { type: RunDto })
  get(@IdParam() id: string): Promise<RunDto> {
    return this.runs.get(id);
  }

  @Get('sync-runs/:id/addresses')
  @RequireScope('runs:read')
  @Operation("List a run's addresses, in order of registration", { pageOf: RunAddressDto })
  addresses(@IdParam() id: string, @Query() query: RunAddressesQuery): Promise<Page<RunAddressDto>> {
    return this.runs.addresses(id, query);
  }

  @Post('sync-runs/:id/cancel')
  @RequireScope('runs:write')
  @Operation('Cancel a run, keeping what it has stored', { type: RunDto })
  cancel(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<RunDto> {
    return this.runs.cancel(caller, id);
  }
}
