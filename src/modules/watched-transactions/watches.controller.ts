import { Body, Controller, Delete, Get, Post, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, AnswersPage, IdParam, type Page } from '../../platform/http';
import { CreateWatchDto, WatchCapacityDto, WatchDto, WatchesQuery } from './watches.dto';
import { WatchesService } from './watches.service';

@ApiTags('Watched transactions')
@Controller('api/v1')
export class WatchesController {
  constructor(private readonly watches: WatchesService) {}

  @Post('watched-transactions')
  @Answers(201, 'Watch a transaction until it ends', WatchDto)
  @ApiOkResponse({ type: WatchDto, description: 'It was already watched.' })
  async watch(
    @Body() body: CreateWatchDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WatchDto> {
    const { watch, isNew } = await this.watches.watch(body);
    if (!isNew) void reply.status(200);
    return watch;
  }

  @Get('watched-transactions')
  @AnswersPage('List watches, newest first', WatchDto)
  list(@Query() query: WatchesQuery): Promise<Page<WatchDto>> {
    return this.watches.list(query);
  }

  @Get('watch-capacity')
  @Answers(200, 'Count unfinished watches against the cap', WatchCapacityDto)
  capacity(): Promise<WatchCapacityDto> {
    return this.watches.capacity();
  }

  @Get('watched-transactions/:id')
  @Answers(200, 'Get a watch', WatchDto)
  get(@IdParam() id: string): Promise<WatchDto> {
    return this.watches.get(id);
  }

  @Delete('watched-transactions/:id')
  @Answers(204, 'Stop watching, and forget the watch')
  remove(@IdParam() id: string): Promise<void> {
    return this.watches.remove(id);
  }
}
