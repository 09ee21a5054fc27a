import { Controller, Delete, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../../../domain';
import { CurrentCaller, IdParam, Operation, type Page, RequireScope } from '../../../platform/http';
import { WatchesService } from '../watches.service';
import { WatchCapacityDto, WatchDto, WatchesQuery } from './watches.dto';

@ApiTags('Watched transactions')
@Controller('api/v1')
export class WatchesController {
  constructor(private readonly watches: WatchesService) {}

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
