import { Controller, Post, Res } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Answers, BodyText } from '../../platform/http';
import { ObservedEventsService } from './observed-events.service';
import { ObservedEventDto, ObservedEventResultDto } from './transfers.dto';

@ApiTags('Transfers')
@Controller('api/v1/observed-events')
export class ObservedEventsController {
  constructor(private readonly events: ObservedEventsService) {}

  @Post()
  @Answers(201, 'Report a transfer on a push or bridge chain', ObservedEventResultDto)
  @ApiOkResponse({ type: ObservedEventResultDto, description: 'The transfer was already stored.' })
  @ApiBody({ type: ObservedEventDto })
  async observe(
    @BodyText() json: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ObservedEventResultDto> {
    const outcome = await this.events.observe(json);
    if (outcome.result !== 'CREATED') void reply.status(200);
    return outcome;
  }
}
