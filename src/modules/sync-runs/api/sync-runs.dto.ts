import { ApiProperty } from '@nestjs/swagger';
import {
  EXAMPLE,
  IntOrNull,
  PageQuery,
  TextOrNull,
  TimeOrNull,
  ValidateBoolean,
  ValidateEnum,
  ValidateInt,
  ValidateString,
} from '../../../platform/http';
import {
  REQUEUE_REASONS,
  type RequeueReason,
  type Run,
  RUN_ADDRESS_STATUSES,
  RUN_PURPOSES,
  RUN_STATUSES,
  type RunAddress,
  type RunAddressStatus,
  type RunProgress,
  type RunPurpose,
  type RunStatus,
  TARGET_TYPES,
  type TargetType,
} from '../run';

export class SyncRequestDto {
  @ValidateInt({
    required: false,
    example: 20_000_000,
    description: "Reads further back than the address's own `fromBlock`.",
  })
  fromBlock?: number;
}

export class RescanRequestDto {
  @ValidateInt({ example: 20_000_000 })
  fromBlock!: number;

  @ValidateInt({
    required: false,
    example: 20_100_000,
    description: 'Included. By default the confirmed cursor.',
  })
  toBlock?: number;

  @ValidateBoolean({
    required: false,
    description: 'Reads only what `catchUp=false` has deferred of these blocks, as a catch-up.',
  })
  deferredOnly?: boolean;
}

export class RunsQuery extends PageQuery {
  @ValidateEnum(RUN_STATUSES, { required: false })
  status?: RunStatus;

  @ValidateEnum(TARGET_TYPES, { required: false })
  targetType?: TargetType;

  @ValidateString({ required: false })
  targetId?: string;

  @ValidateEnum(RUN_PURPOSES, { required: false })
  purpose?: RunPurpose;

  @ValidateBoolean({ required: false })
  automatic?: boolean;
}

export class RunAddressesQuery extends PageQuery {
  @ValidateEnum(RUN_ADDRESS_STATUSES, { required: false })
  status?: RunAddressStatus;
}

export class ProgressDto implements RunProgress {
  @ApiProperty({ type: 'integer', example: 38 })
  done!: number;

  @ApiProperty({
    type: 'integer',
    example: 0,
    description:
      'Addresses that are disabled or have nowhere to be read from, or blocks that needed no reading.',
  })
  skipped!: number;

  @ApiProperty({ type: 'integer', example: 1 })
  waiting!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  failed!: number;

  @ApiProperty({ type: 'integer', example: 40 })
  total!: number;
}

export class RunDto implements Run {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ enum: TARGET_TYPES, example: 'ADDRESS' })
  targetType!: TargetType;

  @ApiProperty({ example: EXAMPLE.id })
  targetId!: string;

  @ApiProperty({ enum: RUN_PURPOSES, example: 'REQUESTED' })
  purpose!: RunPurpose;

  @ApiProperty({
    example: false,
    description: "Started by its chain's `syncEvery`, or to try unread blocks again.",
  })
  automatic!: boolean;

  @IntOrNull({ example: 20_000_000 })
  fromBlock!: number | null;

  @IntOrNull({ example: 20_100_000 })
  toBlock!: number | null;

  @ApiProperty({ enum: RUN_STATUSES, example: 'QUEUED' })
  status!: RunStatus;

  @ApiProperty({ type: 'integer', example: 0 })
  failureAttempts!: number;

  @ApiProperty({ enum: REQUEUE_REASONS, nullable: true, example: 'CONTINUATION' })
  lastRequeueReason!: RequeueReason | null;

  @TimeOrNull()
  nextAttemptAt!: Date | null;

  @TextOrNull({
    example: '1 address waits to be retried: Provider returned HTTP 503. It is down or overloaded.',
  })
  lastError!: string | null;

  @ApiProperty({ type: 'integer', example: 120 })
  eventsSeen!: number;

  @ApiProperty({ type: 'integer', example: 3 })
  eventsChanged!: number;

  @ApiProperty({ type: ProgressDto, description: 'In addresses, or in blocks for a `CHAIN` run.' })
  progress!: ProgressDto;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;

  @TimeOrNull()
  startedAt!: Date | null;

  @TimeOrNull()
  finishedAt!: Date | null;
}

export class RunAddressDto implements RunAddress {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  addressId!: string;

  @ApiProperty({ example: 'partner' })
  chainId!: string;

  @ApiProperty({ example: 'wallet-42' })
  address!: string;

  @ApiProperty({ enum: RUN_ADDRESS_STATUSES, example: 'PENDING' })
  status!: RunAddressStatus;

  @ApiProperty({ type: 'integer', example: 1 })
  attempts!: number;

  @TimeOrNull()
  nextAttemptAt!: Date | null;

  @TextOrNull({ example: 'Provider returned HTTP 503. It is down or overloaded.' })
  lastError!: string | null;
}
