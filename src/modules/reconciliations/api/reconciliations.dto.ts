import { ApiProperty } from '@nestjs/swagger';
import {
  type CsvColumns,
  EXAMPLE,
  IntOrNull,
  PageQuery,
  TextOrNull,
  TimeOrNull,
  ValidateEnum,
  ValidateString,
  ValidateUuidArray,
} from '../../../platform/http';
import {
  type Reconciliation,
  RECONCILIATION_STATUSES,
  type ReconciliationStatus,
  type Trigger,
  TRIGGERS,
} from '../reconciliation';

export class ReconciliationsQuery extends PageQuery {
  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateEnum(RECONCILIATION_STATUSES, { required: false })
  status?: ReconciliationStatus;
}

export class AcceptDto {
  @ValidateString({ example: 'Frozen and burnt by the issuer' })
  reason!: string;

  @ValidateUuidArray(1000, { required: false, nullable: false, description: 'By default, all that differ.' })
  addressIds?: string[];
}

export class ReconciliationDto implements Reconciliation {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ enum: TRIGGERS, example: 'REQUESTED' })
  trigger!: Trigger;

  @ApiProperty({ enum: RECONCILIATION_STATUSES, example: 'MATCHED' })
  status!: ReconciliationStatus;

  @IntOrNull({ example: 21_000_000, description: 'The highest block at which balances were read.' })
  blockHeight!: number | null;

  @TimeOrNull()
  blockTime!: Date | null;

  @ApiProperty({ type: 'integer', example: 3000, description: 'Balances, each of one asset at one address.' })
  checked!: number;

  @ApiProperty({ type: 'integer', example: 1, description: 'Those that differed at first, and match now.' })
  healed!: number;

  @ApiProperty({ type: 'integer', example: 0 })
  differing!: number;

  @ApiProperty({ type: 'integer', example: 0, description: 'Differences that an admin has booked since.' })
  accepted!: number;

  @TextOrNull({ example: 'Provider is unreachable.' })
  lastError!: string | null;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;

  @TimeOrNull()
  finishedAt!: Date | null;
}

export class DifferenceDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  addressId!: string;

  @ApiProperty({ example: EXAMPLE.address })
  address!: string;

  @ApiProperty({ example: 'USDC' })
  asset!: string;

  @ApiProperty({ example: '12.5', description: 'By the books, held transfers included.' })
  expected!: string;

  @TextOrNull({ example: '10', description: 'Null if the token does not tell.' })
  onChain!: string | null;

  @TextOrNull({ example: '-2.5', description: '`onChain` less `expected`.' })
  difference!: string | null;

  @ApiProperty({ type: 'integer', example: 21_000_000 })
  blockHeight!: number;

  @ApiProperty({ example: false })
  accepted!: boolean;
}

export const DIFFERENCE_COLUMNS: CsvColumns<DifferenceDto> = {
  addressId: 'value',
  address: 'value',
  asset: 'value',
  expected: 'amount',
  onChain: 'amount',
  difference: 'amount',
  blockHeight: 'value',
  accepted: 'value',
};
