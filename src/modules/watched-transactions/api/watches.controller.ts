import { Body, Controller, Delete, Get, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { WatchesService } from '../watches.service';
import { CreateWatchDto, WatchCapacityDto, WatchDto, WatchesQuery } from './watches.dto';

@ApiTags('Watched transactions')
@Controller('api/v1')
export class WatchesController {
  constructor(private readonly watches: WatchesService) {}

  @Post('watched-transactions')
  @RequireScope('watches:write')
  @Operation('Watch a transaction until it ends', { status: 201, type: WatchDto })
  @ApiOkResponse({ type: WatchDto, description: 'It was already watched.' })
  async watch(
    @CurrentCaller() caller: Caller,
    @Body() body: CreateWatchDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WatchDto> {
    const { watch, isNew } = await this.watches.watch(caller, body);
    if (!isNew) void reply.status(200);
    return watch;
  }

  @Get('watched-transactions')
  @RequireScope('watches:read')
  @Operation('List watches, newest first', { pageOf: WatchDto })
  list(@Query() query: WatchesQuery): Promise<Page<WatchDto>> {
    return this.watches.list(query);
  }

  @Get('watch-capacity')
  @RequireScope('watches:read')
  @Operation('Count unfinished watches against the cap', { type: WatchCapacityDto })
  capacity(): Promise<WatchCapacityDto> {
    return this.watches.capacity();
  }

  @Get('watched-transactions/:id')
  @RequireScope('watches:read')
  @Operation('Get a watch', { type: WatchDto })
  get(@IdParam() id: string): Promise<WatchDto> {
    return this.watches.get(id);
  }

  @Delete('watched-transactions/:id')
  @RequireScope('watches:write')
  @Operation('Stop watching, and forget the watch', { status: 204 })
  remove(@CurrentCaller() caller: Caller, @IdParam() id: string): Promise<void> {
    return this.watches.remove(caller, id);
  }
}
