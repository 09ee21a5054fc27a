import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { RequireScope } from '../../platform/http';
import { EventFeed } from './event-feed';
import { EventPageDto, EventsQuery } from './events.dto';

@ApiTags('Events')
@Controller('api/v1/events')
export class EventsController {
  constructor(private readonly feed: EventFeed) {}

  @Get()
  @RequireScope('transfers:read')
  @ApiOperation({ summary: 'Read the feed, oldest first' })
  @ApiOkResponse({ type: EventPageDto })
  list(@Query() query: EventsQuery): Promise<EventPageDto> {
    return this.feed.page(query);
  }
}
