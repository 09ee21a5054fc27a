import { ApiProperty } from '@nestjs/swagger';
import { LimitQuery, Shown, ShownEnum, ShownId, ShownTime, TextField } from '../../platform/http';
import { EVENT_TYPES } from '../events';

export class EventsQuery extends LimitQuery {
  @TextField({
    optional: true,
    description: 'The last `nextCursor`. Without it, the oldest event kept comes first.',
  })
  after?: string;
}

export class EventDto {
  @ShownId() id!: string;
  @ShownEnum(EVENT_TYPES) type!: string;
  @ShownTime() timestamp!: Date;
  @ApiProperty({ type: 'object', additionalProperties: true, description: 'The resource as it was then.' })
  data!: object;
}

export class EventPageDto {
  @ApiProperty({ type: [EventDto] }) items!: EventDto[];
  @Shown('WyJldmVudHMiLFswLDBdXQ', { description: 'Never null. Pass it as `after`.' }) nextCursor!: string;
}
