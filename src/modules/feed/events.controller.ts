import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, RequireScope } from '../../platform/http';
import { EventFeed } from './event-feed';
import { EventPageDto, EventsQuery } from './events.dto';

@ApiTags('Events')
@Controller('api/v1/events')
export class EventsController {
  constructor(private readonly feed: EventFeed) {}

  @Get()
  @RequireScope('transfers:read')
  @Operation('Read the feed, oldest first', { type: EventPageDto })
  list(@Query() query: EventsQuery): Promise<EventPageDto> {
    return this.feed.page(query);
  }
}
