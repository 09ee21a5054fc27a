import { ApiProperty } from '@nestjs/swagger';
import { LimitQuery, schemaNamed, ValidateString } from '../../platform/http';
import { type PublishedEvent } from '../events';

export class EventsQuery extends LimitQuery {
  @ValidateString({
    required: false,
    description: 'The last `nextCursor`. Without it, the oldest event kept comes first.',
  })
  after?: string;
}

export class EventPageDto {
  @ApiProperty({ type: 'array', items: schemaNamed('EventDto') })
  items!: PublishedEvent[];

  @ApiProperty({ example: 'WyJldmVudHMiLFswLDBdXQ', description: 'Never null. Pass it as `after`.' })
  nextCursor!: string;
}
