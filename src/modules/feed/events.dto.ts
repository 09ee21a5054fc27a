import { ApiProperty } from '@nestjs/swagger';
import { EXAMPLE, LimitQuery, ValidateString } from '../../platform/http';
import { EVENT_TYPES, type PublishedEvent } from '../events';

export class EventsQuery extends LimitQuery {
  @ValidateString({
    required: false,
    description: 'The last `nextCursor`. Without it, the oldest event kept comes first.',
  })
  after?: string;
}

export class EventDto implements PublishedEvent {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ enum: EVENT_TYPES, example: 'transfer.seen' })
  type!: string;

  @ApiProperty({ example: EXAMPLE.time })
  timestamp!: Date;

  @ApiProperty({ type: 'object', additionalProperties: true, description: 'The resource as it was then.' })
  data!: object;
}

export class EventPageDto {
  @ApiProperty({ type: [EventDto] })
  items!: EventDto[];

  @ApiProperty({ example: 'WyJldmVudHMiLFswLDBdXQ', description: 'Never null. Pass it as `after`.' })
  nextCursor!: string;
}
