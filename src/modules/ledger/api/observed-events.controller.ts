import { Controller, Post, Res } from '@nestjs/common';
import { ApiBody, ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { BodyText } from '../../../platform/http';
import { ObservedEventsService } from '../observed-events.service';
import { parseObservedEvent } from './observed-event-request';
import { ObservedEventDto, ObservedEventResultDto } from './observed-events.dto';

@ApiTags('Transfers')
@Controller('api/v1/observed-events')
export class ObservedEventsController {
  constructor(private readonly events: ObservedEventsService) {}

  @Post()
  @ApiOperation({ summary: 'Report a transfer on a push or bridge chain' })
  @ApiCreatedResponse({ type: ObservedEventResultDto })
  @ApiOkResponse({ type: ObservedEventResultDto, description: 'The transfer was already stored.' })
  @ApiBody({ type: ObservedEventDto })
  async observe(
    @BodyText() json: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ObservedEventResultDto> {
    const outcome = await this.events.observe(parseObservedEvent(json));
    if (outcome.result !== 'CREATED') void reply.status(200);
    return outcome;
  }
}
