import { ApiProperty } from '@nestjs/swagger';
import {
  BooleanField,
  EnumField,
  IntegerField,
  NULLABLE,
  PageQuery,
  Shown,
  ShownEnum,
  ShownId,
  ShownTime,
  TextField,
} from '../../../platform/http';
import {
  REQUEUE_REASONS,
  type RequeueReason,
  RUN_ADDRESS_STATUSES,
  RUN_STATUSES,
  type RunAddressStatus,
  type RunStatus,
  TARGET_TYPES,
  type TargetType,
} from '../run';

export class SyncRequestDto {
  @IntegerField({
    optional: true,
    example: 20_000_000,
    description: "Reads further back than the address's own `fromBlock`.",
  })
  fromBlock?: number;
}

export class RescanRequestDto {
  @IntegerField({ example: 20_000_000 }) fromBlock!: number;
  @IntegerField({
    optional: true,
    example: 20_100_000,
    description: 'Included. By default the confirmed cursor.',
  })
  toBlock?: number;
}

export class RunsQuery extends PageQuery {
  @EnumField(RUN_STATUSES, { optional: true }) status?: RunStatus;
  @EnumField(TARGET_TYPES, { optional: true }) targetType?: TargetType;
  @TextField({ optional: true }) targetId?: string;
  @BooleanField({ optional: true }) automatic?: boolean;
}

export class RunAddressesQuery extends PageQuery {
  @EnumField(RUN_ADDRESS_STATUSES, { optional: true }) status?: RunAddressStatus;
}

export class ProgressDto {
  @Shown(38) done!: number;
  @Shown(1) waiting!: number;
  @Shown(0) failed!: number;
  @Shown(40) total!: number;
}

export class RunDto {
  @ShownId() id!: string;
  @ShownEnum(TARGET_TYPES) targetType!: TargetType;
  @ShownId({ format: undefined }) targetId!: string;
  @Shown(false, { description: "Started by its chain's `syncEvery`." }) automatic!: boolean;
  @ShownEnum(RUN_STATUSES) status!: RunStatus;
  @Shown(0) failureAttempts!: number;
  @ShownEnum(REQUEUE_REASONS, NULLABLE) lastRequeueReason!: RequeueReason | null;
  @ShownTime(NULLABLE) nextAttemptAt!: Date | null;
  @Shown('1 address waits to be retried: Provider returned HTTP 503.', NULLABLE) lastError!: string | null;
  @Shown(120) eventsSeen!: number;
  @Shown(3) eventsChanged!: number;
  @ApiProperty({ type: ProgressDto, description: 'In addresses, or in blocks for a `CHAIN` run.' })
  progress!: ProgressDto;
  @ShownTime() createdAt!: Date;
  @ShownTime(NULLABLE) startedAt!: Date | null;
  @ShownTime(NULLABLE) finishedAt!: Date | null;
}

export class RunAddressDto {
  @ShownId() addressId!: string;
  @Shown('partner') chainId!: string;
  @Shown('wallet-42') address!: string;
  @ShownEnum(RUN_ADDRESS_STATUSES) status!: RunAddressStatus;
  @Shown(1) attempts!: number;
  @ShownTime(NULLABLE) nextAttemptAt!: Date | null;
  @Shown('Provider returned HTTP 503.', NULLABLE) lastError!: string | null;
}
