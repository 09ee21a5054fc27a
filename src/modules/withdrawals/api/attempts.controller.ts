import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { Caller } from '../../../domain';
import { BodyLimit, CurrentCaller, MIB, Operation, RequireScope } from '../../../platform/http';
import { WatchDto } from '../../watched-transactions';
import { Admissions } from '../admission/admissions';
import { CreateWatchDto } from './attempts.dto';

/** Starting a watch may make withdrawals too, so its route is here. */
@ApiTags('Watched transactions')
@Controller('api/v1')
export class AttemptsController {
  constructor(private readonly admissions: Admissions) {}

  @Post('watched-transactions')
  @RequireScope('watches:write')
  @BodyLimit(8 * MIB)
  @Operation('Watch a transaction until it ends, with the withdrawals that it is to pay', {
    status: 201,
    type: WatchDto,
    operationId: 'WatchesController_watch',
  })
  @ApiOkResponse({ type: WatchDto, description: 'It was already watched.' })
  async watch(
    @CurrentCaller() caller: Caller,
    @Body() body: CreateWatchDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<WatchDto> {
    const { watch, isNew } = await this.admissions.admit(caller, body);
    if (!isNew) void reply.status(200);
    return watch;
  }
}
