import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import {
  type CsvColumns,
  EXAMPLE,
  PageQuery,
  TextOrNull,
  ValidateBoolean,
  ValidateEnum,
  ValidateInt,
  ValidateString,
} from '../../../platform/http';
import { ExpectationDto } from '../../watched-transactions';
import {
  ATTEMPT_RESULTS,
  type Result,
  REVIEW_REASONS,
  type ReviewReason,
  type Withdrawal,
  WITHDRAWAL_STATUSES,
  type WithdrawalStatus,
} from '../withdrawal';

export class WithdrawalFilterQuery {
  @ValidateString({ required: false, example: 'withdrawal-1042' })
  reference?: string;

  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateEnum(WITHDRAWAL_STATUSES, { required: false })
  status?: WithdrawalStatus;

  @ValidateString({ required: false, description: 'The hash of an attempt, or of what paid it.' })
  txHash?: string;

  @ValidateString({ required: false, example: EXAMPLE.address })
  to?: string;
}

export class WithdrawalsQuery extends IntersectionType(WithdrawalFilterQuery, PageQuery) {}

export class ResolveDto {
  @ValidateBoolean({ example: false, description: 'With false, it may be paid again.' })
  paid!: boolean;

  @ValidateString({ example: 'The signed transaction was destroyed before it was sent' })
  reason!: string;

  @ValidateInt({
    required: false,
    minimum: 1,
    description: 'Refuses the request if the withdrawal has changed since.',
  })
  version?: number | null;
}

class WithdrawalAttemptDto {
  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @ApiProperty({ enum: ATTEMPT_RESULTS, example: 'OPEN', description: '`VOID` if this hash never pays it.' })
  result!: Result;
}

export class WithdrawalDto extends ExpectationDto implements Withdrawal {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @TextOrNull({ example: 'withdrawal-1042', description: 'Null once it is erased.' })
  reference!: string | null;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ enum: WITHDRAWAL_STATUSES, example: 'PENDING' })
  status!: WithdrawalStatus;

  @ApiProperty({ enum: [...REVIEW_REASONS, null], type: String, nullable: true, example: null })
  reason!: ReviewReason | null;

  @ApiProperty({ type: [String], example: [], description: 'The final transactions that paid it.' })
  paidBy!: string[];

  @ApiProperty({
    type: [String],
    example: [],
    description:
      'In a review: the transactions that paid another amount, or made a payment that nobody claims.',
  })
  inQuestion!: string[];

  @ApiProperty({ type: [WithdrawalAttemptDto], description: 'Oldest first.' })
  attempts!: WithdrawalAttemptDto[];

  @ApiProperty({ type: 'integer', example: 1, description: 'Rises with each change.' })
  version!: number;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;

  @ApiProperty({ example: EXAMPLE.time, description: 'When its status last changed.' })
  updatedAt!: Date;
}

type HashLists = 'paidBy' | 'inQuestion' | 'attempts';
type WithdrawalRow = Omit<Withdrawal, HashLists> & Record<HashLists, string>;

export const WITHDRAWAL_COLUMNS: CsvColumns<WithdrawalRow> = {
  id: 'value',
  reference: 'value',
  chainId: 'value',
  to: 'value',
  memo: 'value',
  asset: 'value',
  amount: 'amount',
  rawAmount: 'amount',
  status: 'value',
  reason: 'value',
  paidBy: 'value',
  inQuestion: 'value',
  attempts: 'value',
  version: 'value',
  createdAt: 'value',
  updatedAt: 'value',
};

export function toRow({ paidBy, inQuestion, attempts, ...rest }: Withdrawal): WithdrawalRow {
  const hashes = attempts.map(({ txHash }) => txHash);
  return { ...rest, paidBy: paidBy.join(' '), inQuestion: inQuestion.join(' '), attempts: hashes.join(' ') };
}
