import { ApiProperty } from '@nestjs/swagger';
import {
  BooleanField,
  EnumField,
  EnumListField,
  NULLABLE,
  PageQuery,
  Shown,
  ShownEnum,
  ShownId,
  ShownTime,
  TextField,
  TimeField,
  UuidField,
} from '../../../platform/http';
import { EVENT_TYPES } from '../../events';
import { DELIVERY_STATUSES, type DeliveryStatus, DISABLED_REASONS, type DisabledReason } from '../webhook';

const URL_FIELD = { max: 2048, example: 'https://payments.example.com/hooks/asset-sync' };
const TYPES_FIELD = {
  optional: true,
  example: ['transfer.confirmed', 'transfer.reverted'],
  description: 'Null means all.',
} as const;

export class CreateWebhookDto {
  @TextField(URL_FIELD) url!: string;
  @EnumListField(EVENT_TYPES, TYPES_FIELD) eventTypes?: string[] | null;
}

export class UpdateWebhookDto {
  @TextField({ ...URL_FIELD, optional: 'not-null' }) url?: string;
  @EnumListField(EVENT_TYPES, TYPES_FIELD) eventTypes?: string[] | null;
  @BooleanField({ optional: 'not-null' }) enabled?: boolean;
}

export class WebhookDto {
  @ShownId() id!: string;
  @Shown(URL_FIELD.example) url!: string;
  @ApiProperty({ type: [String], nullable: true, example: TYPES_FIELD.example }) eventTypes!: string[] | null;
  @Shown(true) enabled!: boolean;
  @ShownEnum(DISABLED_REASONS, { ...NULLABLE, description: '`GONE` after an answer of 410.' })
  disabledReason!: DisabledReason | null;
  @ShownTime() createdAt!: Date;
}

export class WebhookWithSecretDto extends WebhookDto {
  @Shown('whsec_…', { description: 'Shown only here.' }) secret!: string;
}

export class ReplayDto {
  @TimeField({ example: '2027-01-31T12:00:00Z' }) since!: Date;
}

export class ReplayStartedDto {
  @ShownTime() since!: Date;
  @ShownTime({
    ...NULLABLE,
    description: 'Set if events from `since` up to this time were pruned, and cannot be sent.',
  })
  prunedThrough!: Date | null;
}

export class AttemptDto {
  @ShownTime() at!: Date;
  @Shown(503, NULLABLE) status!: number | null;
  @Shown(42) durationMs!: number;
  @Shown('Service Unavailable', { ...NULLABLE, description: 'The first 512 bytes.' }) response!:
    string | null;
  @Shown('No answer within 15000 ms.', NULLABLE) error!: string | null;
}

export class TestResultDto extends AttemptDto {
  @Shown(true) succeeded!: boolean;
}

export class DeliveriesQuery extends PageQuery {
  @EnumField(DELIVERY_STATUSES, { optional: true }) status?: DeliveryStatus;
  @UuidField({ optional: true }) transferId?: string;
}

export class DeliveryDto {
  @ShownId() id!: string;
  @ShownId() webhookId!: string;
  @ShownId() eventId!: string;
  @ShownEnum(EVENT_TYPES) eventType!: string;
  @ShownId(NULLABLE) transferId!: string | null;
  @ShownEnum(DELIVERY_STATUSES) status!: DeliveryStatus;
  @ShownTime(NULLABLE) nextAttemptAt!: Date | null;
  @ApiProperty({ type: [AttemptDto], description: 'The last 50, oldest first.' }) attempts!: AttemptDto[];
  @ShownTime() createdAt!: Date;
}
