import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { EventFeed } from './event-feed';
import { EventPageDto, EventsQuery } from './events.dto';

@ApiTags('Events')
@Controller('api/v1/events')
export class EventsController {
  constructor(private readonly feed: EventFeed) {}

  @Get()
  @ApiOperation({ summary: 'Read the feed, oldest first' })
  @ApiOkResponse({ type: EventPageDto })
  list(@Query() query: EventsQuery): Promise<EventPageDto> {
    return this.feed.page(query);
  }
}
