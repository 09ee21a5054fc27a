import { Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  ParseIdPipe,
  RequireScope,
} from '../../../platform/http';
import { SyncRunsService } from '../sync-runs.service';
import { RunAddressDto, RunAddressesQuery, RunDto, RunsQuery } from './sync-runs.dto';

@ApiTags('Sync runs')
@Controller('api/v1')
export class SyncRunsController {
  constructor(private readonly runs: SyncRunsService) {}

  @Get('sync-runs')
  @RequireScope('runs:read')
  @ApiOperation({ summary: 'List runs, newest first' })
  @ApiPaginatedResponse(RunDto)
  list(@Query() query: RunsQuery): Promise<Page<RunDto>> {
    return this.runs.list(query);
  }

  @Get('sync-runs/:id')
  @RequireScope('runs:read')
  @ApiOperation({ summary: 'Get a run' })
  @ApiOkResponse({ type: RunDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<RunDto> {
    return this.runs.get(id);
  }

  @Get('sync-runs/:id/addresses')
  @RequireScope('runs:read')
  @ApiOperation({ summary: "List a run's addresses, in order of registration" })
  @ApiPaginatedResponse(RunAddressDto)
  addresses(
    @Param('id', ParseIdPipe) id: string,
    @Query() query: RunAddressesQuery,
  ): Promise<Page<RunAddressDto>> {
    return this.runs.addresses(id, query);
  }

  @Post('sync-runs/:id/cancel')
  @RequireScope('runs:write')
  @HttpCode(HttpStatus.OK)
  @ApiOperation({ summary: 'Cancel a run, keeping what it has stored' })
  @ApiOkResponse({ type: RunDto })
  cancel(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<RunDto> {
    return this.runs.cancel(caller, id);
  }
}
