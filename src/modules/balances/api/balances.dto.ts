import { ApiProperty, IntersectionType, PickType } from '@nestjs/swagger';
import { Matches } from 'class-validator';
import { DECIMAL_AMOUNT, MAX_AMOUNT_LENGTH } from '../../../domain';
import {
  type CsvColumns,
  EXAMPLE,
  IntOrNull,
  PageQuery,
  TextOrNull,
  ValidateDate,
  ValidateInt,
  ValidateString,
  ValidateUuid,
} from '../../../platform/http';

export class ScopeQuery {
  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false, example: 'USDC' })
  asset?: string;

  @ValidateUuid({ required: false })
  accountId?: string;

  @ValidateUuid({ required: false, description: 'An address with a memo stands for its bare address.' })
  addressId?: string;
}

export class BalanceFilterQuery extends ScopeQuery {
  @Matches(DECIMAL_AMOUNT, { message: 'must be a positive decimal number such as 12.5' })
  @ValidateString({
    required: false,
    maxLength: MAX_AMOUNT_LENGTH,
    description: "The lowest `amount`, in the asset's units.",
  })
  min?: string;

  @ValidateInt({ required: false, description: 'As it was after this confirmed block of one chain.' })
  atBlock?: number;

  @ValidateDate({
    required: false,
    description: 'As it was after the last block with this time or an earlier one.',
  })
  at?: Date;
}

export class BalancesQuery extends IntersectionType(BalanceFilterQuery, PageQuery) {}

export class BalanceDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  addressId!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  accountId!: string;

  @TextOrNull({ example: 'customer-42' })
  externalRef!: string | null;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.address })
  address!: string;

  @ApiProperty({ example: 'USDC' })
  asset!: string;

  @ApiProperty({ example: '12.5' })
  amount!: string;

  @ApiProperty({ example: '12500000' })
  rawAmount!: string;

  @ApiProperty({
    example: '-2',
    description: 'What the transfers that are still `SEEN` would add to `amount`.',
  })
  pendingAmount!: string;

  @IntOrNull({ example: 21_000_000, description: 'The block that it holds for. Null with `at`.' })
  blockHeight!: number | null;
}

export const BALANCE_COLUMNS: CsvColumns<BalanceDto> = {
  addressId: 'value',
  accountId: 'value',
  externalRef: 'value',
  chainId: 'value',
  address: 'value',
  asset: 'value',
  amount: 'amount',
  rawAmount: 'amount',
  pendingAmount: 'amount',
  blockHeight: 'value',
};

export class BalanceTotalDto extends PickType(BalanceDto, [
  'chainId',
  'asset',
  'amount',
  'rawAmount',
  'pendingAmount',
  'blockHeight',
]) {
  @ApiProperty({ type: 'integer', example: 1200, description: 'How many balances were added up.' })
  addresses!: number;

  @ApiProperty({
    type: 'integer',
    example: 0,
    description: 'How many were left out, since they are not known so far back.',
  })
  unknownAddresses!: number;
}

export class BalanceTotalsDto {
  @ApiProperty({ type: [BalanceTotalDto] })
  items!: BalanceTotalDto[];
}
