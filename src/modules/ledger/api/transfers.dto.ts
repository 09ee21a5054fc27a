import { ApiProperty } from '@nestjs/swagger';
import {
  type Direction,
  DIRECTIONS,
  type Hold,
  HOLDS,
  MEMO_TYPES,
  REVERT_REASONS,
  type RevertReason,
  TRANSFER_STATUSES,
  TRANSFER_PURPOSES,
  type TransferPurpose,
  type TransferStatus,
} from '../../../domain';
import {
  EXAMPLE,
  IdOrNull,
  IntOrNull,
  TextOrNull,
  TimeOrNull,
  ValidateBoolean,
  ValidateDate,
  ValidateEnum,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';
import type { Transfer } from '../transfer';

export class TransferFilterQuery {
  @ValidateUuid({ required: false })
  accountId?: string;

  @ValidateUuid({ required: false })
  addressId?: string;

  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false })
  txHash?: string;

  @ValidateBoolean({ required: false, description: 'Also matches `txHash` in another letter case.' })
  ignoreCase?: boolean;

  @ValidateString({ required: false, example: 'USDC' })
  asset?: string;

  @ValidateEnum(TRANSFER_STATUSES, { required: false })
  status?: TransferStatus;

  @ValidateEnum(DIRECTIONS, { required: false })
  direction?: Direction;

  @ValidateEnum(HOLDS, { required: false })
  hold?: Hold;

  @ValidateEnum(TRANSFER_PURPOSES, { required: false })
  purpose?: TransferPurpose;

  @ValidateInt({ required: false, description: 'The lowest `blockHeight`.' })
  fromBlock?: number;

  @ValidateInt({ required: false, description: 'The highest `blockHeight`.' })
  toBlock?: number;

  @ValidateDate({ required: false, description: 'The earliest `blockTime`.' })
  from?: Date;

  @ValidateDate({ required: false, description: 'The first `blockTime` that is left out.' })
  to?: Date;
}

export class TransferDto implements Transfer {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  accountId!: string;

  @TextOrNull({ example: 'customer-42' })
  externalRef!: string | null;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  addressId!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.address })
  address!: string;

  @TextOrNull({ example: '42' })
  memo!: string | null;

  @ApiProperty({ enum: MEMO_TYPES, nullable: true, example: 'id' })
  memoType!: string | null;

  @ApiProperty({ example: 'USDC' })
  asset!: string;

  @ApiProperty({ enum: DIRECTIONS, example: 'INBOUND' })
  direction!: Direction;

  @TextOrNull({ example: EXAMPLE.otherAddress })
  counterparty!: string | null;

  @IdOrNull({ description: 'Set when the other party is a registered address too.' })
  counterpartyAccountId!: string | null;

  @ApiProperty({ example: '12.5' })
  amount!: string;

  @ApiProperty({ example: '12500000' })
  rawAmount!: string;

  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @ApiProperty({ type: 'integer', example: 0 })
  eventIndex!: number;

  @ApiProperty({ type: 'integer', example: 21_000_000 })
  blockHeight!: number;

  @TextOrNull({ example: EXAMPLE.hash })
  blockHash!: string | null;

  @ApiProperty({ example: EXAMPLE.time })
  blockTime!: Date;

  @ApiProperty({ type: 'integer', example: 3 })
  confirmations!: number;

  @ApiProperty({ enum: TRANSFER_STATUSES, example: 'SEEN' })
  status!: TransferStatus;

  @ApiProperty({ example: false, description: "Below its address's `fromBlock`, and so never announced." })
  historical!: boolean;

  @IdOrNull({ description: 'The reverted transfer that this one was before it was mined again.' })
  replaces!: string | null;

  @ApiProperty({ example: EXAMPLE.time })
  firstSeenAt!: Date;

  @TimeOrNull()
  confirmedAt!: Date | null;

  @TimeOrNull()
  revertedAt!: Date | null;

  @TextOrNull({
    example: EXAMPLE.otherAddress,
    description: 'Who sent the transaction, where the chain tells. Set by the time it is confirmed.',
  })
  initiator!: string | null;

  @IdOrNull({ description: 'Set when the initiator is a registered address.' })
  initiatorAccountId!: string | null;

  @IntOrNull({ example: 12, description: 'Null where finality is a tag, and nothing more is required.' })
  requiredConfirmations!: number | null;

  @ApiProperty({
    enum: HOLDS,
    nullable: true,
    example: 'DISPUTED',
    description: 'Why it is still `SEEN` although its block is final.',
  })
  hold!: Hold | null;

  @IntOrNull({ example: 2, description: 'How many endpoints agreed when it was confirmed.' })
  verifiedBy!: number | null;

  @ApiProperty({ enum: REVERT_REASONS, nullable: true, example: 'REORG' })
  revertReason!: RevertReason | null;

  @ApiProperty({ example: false, description: "Below its asset's `minAmount`, and so never announced." })
  belowMinimum!: boolean;

  @ApiProperty({
    enum: TRANSFER_PURPOSES,
    nullable: true,
    example: 'DEPOSIT',
    description:
      'Fixed when it is announced as confirmed. Null until then, and if deposits had not been started.',
  })
  purpose!: TransferPurpose | null;
}
