import { ApiProperty } from '@nestjs/swagger';
import {
  type Direction,
  DIRECTIONS,
  MEMO_TYPES,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import {
  EnumField,
  IntegerField,
  NULLABLE,
  Shown,
  ShownEnum,
  ShownId,
  ShownTime,
  TextField,
  TimeField,
  UuidField,
} from '../../../platform/http';

const ADDRESS = '0x70997970c51812dc3a010c7d01b50e0d17dc79c8';
const HASH = '0x5c504ed432cb51138bcf09aa5e8a410dd4a1e204ef84bfed1be16dfba1b22060';

export class TransferFilterQuery {
  @UuidField({ optional: true }) accountId?: string;
  @UuidField({ optional: true }) addressId?: string;
  @TextField({ optional: true, example: 'eth-mainnet' }) chainId?: string;
  @TextField({ optional: true }) txHash?: string;
  @TextField({ optional: true, example: 'USDC' }) asset?: string;
  @EnumField(TRANSFER_STATUSES, { optional: true }) status?: TransferStatus;
  @EnumField(DIRECTIONS, { optional: true }) direction?: Direction;
  @TimeField({ optional: true, description: 'The earliest `blockTime`.' }) from?: Date;
  @TimeField({ optional: true, description: 'The first `blockTime` that is left out.' }) to?: Date;
}

export class TransferDto {
  @ShownId() id!: string;
  @ShownId() accountId!: string;
  @Shown('customer-42', NULLABLE) externalRef!: string | null;
  @ShownId() addressId!: string;
  @Shown('eth-mainnet') chainId!: string;
  @Shown(ADDRESS) address!: string;
  @Shown('42', NULLABLE) memo!: string | null;
  @ShownEnum(MEMO_TYPES, NULLABLE) memoType!: string | null;
  @Shown('USDC') asset!: string;
  @ShownEnum(DIRECTIONS) direction!: Direction;
  @Shown('0x3c44cdddb6a900fa2b585dd299e03d12fa4293bc', NULLABLE) counterparty!: string | null;
  @ShownId({ ...NULLABLE, description: 'Set when the other party is a registered address too.' })
  counterpartyAccountId!: string | null;
  @Shown('12.5') amount!: string;
  @Shown('12500000') rawAmount!: string;
  @Shown(HASH) txHash!: string;
  @Shown(0) eventIndex!: number;
  @Shown(21_000_000) blockHeight!: number;
  @Shown(HASH, NULLABLE) blockHash!: string | null;
  @ShownTime() blockTime!: Date;
  @Shown(3) confirmations!: number;
  @ShownEnum(TRANSFER_STATUSES) status!: TransferStatus;
  @Shown(false, { description: "Below its address's `fromBlock`, and so never announced." })
  historical!: boolean;
  @ShownId({ ...NULLABLE, description: 'The reverted transfer that this one was before it was mined again.' })
  replaces!: string | null;
  @ShownTime() firstSeenAt!: Date;
  @ShownTime(NULLABLE) confirmedAt!: Date | null;
  @ShownTime(NULLABLE) revertedAt!: Date | null;
}

export class ActivityQuery {
  @IntegerField({ min: 1, max: 1440, optional: true, example: 60, description: 'The length of a bucket.' })
  minutes = 60;
}

export class ActivityBucketDto {
  @ShownTime() start!: Date;
  @Shown(17) transfers!: number;
}

export class ActivityDto {
  @ApiProperty({ type: [ActivityBucketDto] }) buckets!: ActivityBucketDto[];
}
