import { ApiProperty, IntersectionType, PickType } from '@nestjs/swagger';
import {
  type CsvColumns,
  EXAMPLE,
  IdOrNull,
  PageQuery,
  TextOrNull,
  ValidateEnum,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';
import { TransferDto, TransferFilterQuery } from '../../ledger';
import {
  DEPOSIT_STATUSES,
  type DepositStatus,
  REASONS_IN_WORDS,
  REVIEW_REASONS,
  type ReviewReason,
} from '../deposit';

export class DepositFilterQuery extends PickType(TransferFilterQuery, [
  'accountId',
  'chainId',
  'asset',
  'txHash',
  'from',
  'to',
]) {
  @ValidateEnum(DEPOSIT_STATUSES, { required: false })
  status?: DepositStatus;

  @ValidateEnum(REVIEW_REASONS, { required: false })
  reason?: ReviewReason;

  @ValidateString({ required: false, example: EXAMPLE.otherAddress, description: 'One of its `senders`.' })
  sender?: string;
}

export class DepositsQuery extends IntersectionType(DepositFilterQuery, PageQuery) {}

const OF_TRANSFER = [
  'externalRef',
  'addressId',
  'address',
  'memo',
  'chainId',
  'asset',
  'amount',
  'rawAmount',
  'txHash',
  'blockHeight',
  'blockTime',
  'confirmations',
  'requiredConfirmations',
] as const;

export class DepositDto extends PickType(TransferDto, OF_TRANSFER) {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id, description: 'Stays when the payment is mined again.' })
  id!: string;

  @IdOrNull({ description: 'Null until the customer of a `NO_CUSTOMER` deposit is named.' })
  accountId!: string | null;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id, description: 'Its newest transfer.' })
  transferId!: string;

  @ApiProperty({ enum: DEPOSIT_STATUSES, example: 'CREDITED' })
  status!: DepositStatus;

  @ApiProperty({
    enum: REVIEW_REASONS,
    nullable: true,
    example: 'SCREENING',
    description: 'Why it went to review, if it did.',
  })
  reason!: ReviewReason | null;

  @TextOrNull({ example: REASONS_IN_WORDS.SCREENING, description: 'The `reason` in plain words.' })
  explanation!: string | null;

  @ApiProperty({ type: [String], example: [EXAMPLE.otherAddress], description: 'Every address that paid.' })
  senders!: string[];

  @ApiProperty({ example: false, description: 'It was found or announced by a recovery.' })
  recovered!: boolean;

  @ApiProperty({ type: 'integer', example: 2, description: 'Rises with each of its events.' })
  version!: number;
}

export const DEPOSIT_COLUMNS: CsvColumns<DepositDto> = {
  id: 'value',
  accountId: 'value',
  externalRef: 'value',
  addressId: 'value',
  address: 'value',
  memo: 'value',
  chainId: 'value',
  asset: 'value',
  amount: 'value',
  rawAmount: 'value',
  txHash: 'value',
  transferId: 'value',
  blockHeight: 'value',
  blockTime: 'value',
  status: 'value',
  reason: 'value',
  explanation: 'value',
  senders: 'value',
  confirmations: 'value',
  requiredConfirmations: 'value',
  recovered: 'value',
  version: 'value',
};

export class RejectDto {
  @ValidateString({ example: 'Checked against the withdrawal queue', description: 'For the audit log.' })
  reason!: string;

  @ValidateInt({
    required: false,
    nullable: false,
    minimum: 1,
    example: 2,
    description: 'Refuses the decision if the deposit no longer has this `version`.',
  })
  version?: number;
}

export class ApproveDto extends RejectDto {
  @ValidateUuid({ required: false, description: 'The customer of a `NO_CUSTOMER` deposit.' })
  accountId?: string | null;
}

export class DepositsStartedDto {
  @ApiProperty({ example: true })
  started!: boolean;
}
