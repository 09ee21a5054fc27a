import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { JsonParser, Operation, RequireScope } from '../../../platform/http';
import { ObservedEventsService } from '../observed-events.service';
import {
  ObservedEventDto,
  ObservedEventResultDto,
  parseObservedEvent,
  toReport,
} from './observed-events.dto';

@ApiTags('Transfers')
@Controller('api/v1/observed-events')
export class ObservedEventsController {
  constructor(private readonly events: ObservedEventsService) {}

  @Post()
  @RequireScope('reports:write')
  @JsonParser(parseObservedEvent)
  @Operation('Report a transfer on a push or bridge chain', { status: 201, type: ObservedEventResultDto })
  @ApiOkResponse({ type: ObservedEventResultDto, description: 'The transfer was already stored.' })
  async observe(
    @Body() event: ObservedEventDto,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ObservedEventResultDto> {
    const outcome = await this.events.observe(toReport(event));
    if (outcome.result !== 'CREATED') void reply.status(200);
    return outcome;
  }
}
