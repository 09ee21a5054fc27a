import { ApiProperty, IntersectionType, PickType } from '@nestjs/swagger';
import { EXAMPLE, PageQuery } from '../../../platform/http';
import { BalanceDto, ScopeQuery } from './balances.dto';

export class BookingsQuery extends IntersectionType(ScopeQuery, PageQuery) {}

export class OpeningBalanceDto extends PickType(BalanceDto, [
  'addressId',
  'accountId',
  'chainId',
  'address',
  'asset',
  'amount',
  'rawAmount',
]) {
  @ApiProperty({ type: 'integer', example: 21_000_000 })
  blockHeight!: number;

  @ApiProperty({ example: EXAMPLE.time })
  blockTime!: Date;
}

export class AdjustmentDto extends OpeningBalanceDto {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  reconciliationId!: string;

  @ApiProperty({ example: 'Frozen and burnt by the issuer' })
  reason!: string;

  @ApiProperty({ example: 'admin' })
  createdBy!: string;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
