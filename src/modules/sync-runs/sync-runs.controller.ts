import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, AnswersPage, IdParam, type Page } from '../../platform/http';
import { RescanRequestDto, RunAddressDto, RunAddressesQuery, RunDto, RunsQuery } from './sync-runs.dto';
import { SyncRunsService } from './sync-runs.service';

/** Points a 202 at its run. */
export function located(run: RunDto, reply: FastifyReply): RunDto {
  void reply.header('location', `/api/v1/sync-runs/${run.id}`);
  return run;
}

@ApiTags('Sync runs')
@Controller('api/v1')
export class SyncRunsController {
  constructor(private readonly runs: SyncRunsService) {}

  @Post('chains/:id/rescans')
  @Answers(202, 'Read a range of blocks again, for all active addresses', RunDto)
  async rescan(
    @Param('id') id: string,
    @Body() body: RescanRequestDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RunDto> {
    return located(await this.runs.rescan(id, body), reply);
  }

  @Get('sync-runs')
  @AnswersPage('List runs, newest first', RunDto)
  list(@Query() query: RunsQuery): Promise<Page<RunDto>> {
    return this.runs.list(query);
  }

  @Get('sync-runs/:id')
  @Answers(200, 'Get a run', RunDto)
  get(@IdParam() id: string): Promise<RunDto> {
    return this.runs.get(id);
  }

  @Get('sync-runs/:id/addresses')
  @AnswersPage("List a run's addresses, in order of registration", RunAddressDto)
  addresses(@IdParam() id: string, @Query() query: RunAddressesQuery): Promise<Page<RunAddressDto>> {
    return this.runs.addresses(id, query);
  }

  @Post('sync-runs/:id/cancel')
  @Answers(200, 'Cancel a run, keeping what it has stored', RunDto)
  cancel(@IdParam() id: string): Promise<RunDto> {
    return this.runs.cancel(id);
  }
}
