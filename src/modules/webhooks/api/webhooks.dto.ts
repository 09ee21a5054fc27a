import { ApiProperty } from '@nestjs/swagger';
import {
  EXAMPLE,
  IdOrNull,
  IntOrNull,
  PageQuery,
  TextOrNull,
  TimeOrNull,
  ValidateBoolean,
  ValidateDate,
  ValidateEnum,
  ValidateEnumArray,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';
import { EVENT_TYPES } from '../../events';
import {
  type Attempt,
  type Delivery,
  DELIVERY_STATUSES,
  type DeliveryStatus,
  DISABLED_REASONS,
  type DisabledReason,
  type Webhook,
  type WebhookHealth,
} from '../webhook';

const URL_FIELD = { maxLength: 2048, example: 'https://payments.example.com/hooks/asset-sync' };
const WANTED_TYPES = [...EVENT_TYPES, ...new Set(EVENT_TYPES.map((type) => type.replace(/\..*/, '.*')))];
const TYPES_FIELD = {
  required: false,
  example: ['deposit.credited', 'deposit.reversed'],
  description: 'Null means all, and `deposit.*` all that start so.',
} as const;

export class CreateWebhookDto {
  @ValidateString(URL_FIELD)
  url!: string;

  @ValidateEnumArray(WANTED_TYPES, TYPES_FIELD)
  eventTypes?: string[] | null;
}

export class UpdateWebhookDto {
  @ValidateString({ ...URL_FIELD, required: false, nullable: false })
  url?: string;

  @ValidateEnumArray(WANTED_TYPES, TYPES_FIELD)
  eventTypes?: string[] | null;

  @ValidateBoolean({ required: false, nullable: false })
  enabled?: boolean;
}

export class WebhookDto implements Webhook {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: URL_FIELD.example, description: 'Only an admin sees its path and query.' })
  url!: string;

  @ApiProperty({ type: [String], nullable: true, example: TYPES_FIELD.example })
  eventTypes!: string[] | null;

  @ApiProperty({ example: true })
  enabled!: boolean;

  @ApiProperty({
    enum: DISABLED_REASONS,
    nullable: true,
    example: 'MANUAL',
    description: '`GONE` after an answer of 410.',
  })
  disabledReason!: DisabledReason | null;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}

export class WebhookWithSecretDto extends WebhookDto {
  @ApiProperty({ example: 'whsec_…', description: 'Shown only here.' })
  secret!: string;
}

class WebhookHealthDto implements WebhookHealth {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  webhookId!: string;

  @TimeOrNull({
    example: null,
    description: 'Set while nothing is sent, because the receiver answered with `Retry-After`.',
  })
  pausedUntil!: Date | null;

  @ApiProperty({
    type: 'integer',
    example: 0,
    description: 'How many events failed their first try since the last success.',
  })
  failureStreak!: number;

  @IntOrNull({
    example: 3,
    description: 'The age of the oldest event that waits to be delivered. Null if none does.',
  })
  longestWaitSeconds!: number | null;

  @ApiProperty({ type: 'integer', example: 0 })
  deadDeliveries!: number;
}

export class WebhooksHealthDto {
  @ApiProperty({ type: [WebhookHealthDto] })
  items!: WebhookHealthDto[];
}

export class RetriedDto {
  @ApiProperty({ type: 'integer', example: 2500 })
  retried!: number;
}

export class ReplayDto {
  @ValidateDate({ example: '2027-01-31T12:00:00Z' })
  since!: Date;
}

export class ReplayStartedDto {
  @ApiProperty({ example: EXAMPLE.time })
  since!: Date;

  @TimeOrNull({ description: 'Set if events from `since` up to this time were pruned, and cannot be sent.' })
  prunedThrough!: Date | null;
}

class AttemptDto implements Attempt {
  @ApiProperty({ example: EXAMPLE.time })
  at!: Date;

  @IntOrNull({ example: 503 })
  status!: number | null;

  @ApiProperty({ type: 'integer', example: 42 })
  durationMs!: number;

  @TextOrNull({ example: 'Service Unavailable', description: 'The first 512 bytes.' })
  response!: string | null;

  @TextOrNull({ example: 'No answer within 15000 ms.' })
  error!: string | null;
}

export class TestResultDto extends AttemptDto {
  @ApiProperty({ example: true })
  succeeded!: boolean;
}

export class DeliveriesQuery extends PageQuery {
  @ValidateEnum(DELIVERY_STATUSES, { required: false })
  status?: DeliveryStatus;

  @ValidateUuid({ required: false })
  transferId?: string;
}

export class DeliveryDto implements Delivery {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  webhookId!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  eventId!: string;

  @ApiProperty({ enum: EVENT_TYPES, example: 'transfer.seen' })
  eventType!: string;

  @IdOrNull()
  transferId!: string | null;

  @ApiProperty({ enum: DELIVERY_STATUSES, example: 'PENDING' })
  status!: DeliveryStatus;

  @TimeOrNull()
  nextAttemptAt!: Date | null;

  @ApiProperty({ type: [AttemptDto], description: 'The last 50, oldest first.' })
  attempts!: AttemptDto[];

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
