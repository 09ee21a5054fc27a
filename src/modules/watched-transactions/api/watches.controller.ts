import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query, Res } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import {
  ApiPaginatedResponse,
  CurrentCaller,
  type Page,
  ParseIdPipe,
  RequireScope,
} from '../../../platform/http';
import { WatchesService } from '../watches.service';
import { CreateWatchDto, WatchCapacityDto, WatchDto, WatchesQuery } from './watches.dto';

@ApiTags('Watched transactions')
@Controller('api/v1')
export class WatchesController {
  constructor(private readonly watches: WatchesService) {}

  @Post('watched-transactions')
  @RequireScope('watches:write')
  @ApiOperation({ summary: 'Watch a transaction until it ends' })
  @ApiCreatedResponse({ type: WatchDto })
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
  @ApiOperation({ summary: 'List watches, newest first' })
  @ApiPaginatedResponse(WatchDto)
  list(@Query() query: WatchesQuery): Promise<Page<WatchDto>> {
    return this.watches.list(query);
  }

  @Get('watch-capacity')
  @RequireScope('watches:read')
  @ApiOperation({ summary: 'Count unfinished watches against the cap' })
  @ApiOkResponse({ type: WatchCapacityDto })
  capacity(): Promise<WatchCapacityDto> {
    return this.watches.capacity();
  }

  @Get('watched-transactions/:id')
  @RequireScope('watches:read')
  @ApiOperation({ summary: 'Get a watch' })
  @ApiOkResponse({ type: WatchDto })
  get(@Param('id', ParseIdPipe) id: string): Promise<WatchDto> {
    return this.watches.get(id);
  }

  @Delete('watched-transactions/:id')
  @RequireScope('watches:write')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiOperation({ summary: 'Stop watching, and forget the watch' })
  @ApiNoContentResponse()
  remove(@CurrentCaller() caller: Caller, @Param('id', ParseIdPipe) id: string): Promise<void> {
    return this.watches.remove(caller, id);
  }
}
