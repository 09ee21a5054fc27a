import { ApiProperty } from '@nestjs/swagger';
import { TRANSFER_PURPOSES, type TransferPurpose } from '../../../domain';
import {
  EXAMPLE,
  IdOrNull,
  IntOrNull,
  TextOrNull,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';
import { DEPOSIT_STATUSES, type DepositStatus, REVIEW_REASONS, type ReviewReason } from '../../deposits';
import {
  type ExplainedMovement,
  type Explanation,
  TRANSACTION_STATES,
  type TransactionState,
  type Verdict,
  VERDICTS,
} from '../explanation';

export class HashParams {
  @ValidateString({ example: EXAMPLE.hash })
  hash!: string;
}

const BLOCK_HEIGHT = {
  required: false,
  description: 'The block that holds it, for a node that has no index of transactions.',
} as const;

export class ExplainQuery {
  @ValidateString({ required: false, description: 'By default, every chain on which the hash could be.' })
  chainId?: string;

  @ValidateInt(BLOCK_HEIGHT)
  blockHeight?: number;
}

export class RecoverDto {
  @ValidateString({ example: 'eth-mainnet' })
  chainId!: string;

  @ValidateUuid({
    required: false,
    description: 'Required where the transaction touches several registered addresses.',
  })
  addressId?: string | null;

  @ValidateInt(BLOCK_HEIGHT)
  blockHeight?: number | null;
}

class MovementDto implements ExplainedMovement {
  @TextOrNull({ example: EXAMPLE.otherAddress })
  from!: string | null;

  @TextOrNull({ example: EXAMPLE.address })
  to!: string | null;

  @TextOrNull({ example: '42' })
  memo!: string | null;

  @TextOrNull({ example: 'USDC', description: 'Null if it is not listed.' })
  asset!: string | null;

  @TextOrNull({ example: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48' })
  contract!: string | null;

  @TextOrNull({ example: '12.5', description: 'Null if the asset is not listed.' })
  amount!: string | null;

  @ApiProperty({ example: '12500000' })
  rawAmount!: string;

  @IdOrNull()
  addressId!: string | null;

  @IdOrNull()
  transferId!: string | null;

  @IdOrNull({ description: "Whose it is, or would be if recovered: the address's account at that block." })
  accountId!: string | null;

  @ApiProperty({
    example: false,
    description:
      'It is not stored, and would go to the address without a memo, since its own memo is not registered.',
  })
  hasUnknownMemo!: boolean;

  @ApiProperty({
    enum: TRANSFER_PURPOSES,
    nullable: true,
    example: 'DEPOSIT',
    description: 'Until it is confirmed and announced, what it would be by what is known so far.',
  })
  purpose!: TransferPurpose | null;

  @IdOrNull()
  depositId!: string | null;

  @ApiProperty({ enum: DEPOSIT_STATUSES, nullable: true, example: 'PENDING' })
  depositStatus!: DepositStatus | null;

  @ApiProperty({
    enum: REVIEW_REASONS,
    nullable: true,
    example: 'SCREENING',
    description: 'Why its deposit went, or would go, to review.',
  })
  reviewReason!: ReviewReason | null;

  @ApiProperty({ enum: VERDICTS, example: 'AWAITING_CONFIRMATIONS' })
  verdict!: Verdict;

  @ApiProperty({ example: 'It has been seen, so wait until it is final.' })
  advice!: string;
}

export class ExplanationDto implements Explanation {
  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @ApiProperty({ enum: TRANSACTION_STATES, example: 'MINED' })
  state!: TransactionState;

  @IntOrNull({ example: 21_000_000 })
  blockHeight!: number | null;

  @IntOrNull({ example: 3 })
  confirmations!: number | null;

  @TextOrNull({
    example: 'It has not been mined yet.',
    description: 'Why movements are missing, if any may be.',
  })
  note!: string | null;

  @ApiProperty({ type: [MovementDto] })
  movements!: MovementDto[];
}

export class ExplanationsDto {
  @ApiProperty({ type: [ExplanationDto] })
  items!: ExplanationDto[];
}
