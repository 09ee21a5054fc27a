import { ApiProperty } from '@nestjs/swagger';
import { EXAMPLE, PageQuery, ValidateString } from '../../../platform/http';
import { type Address, ADDRESS_STATUSES, type AddressStatus } from '../address';

export class AddressesQuery extends PageQuery {
  @ValidateString({ example: EXAMPLE.address })
  address!: string;

  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false, trim: false })
  memo?: string;
}

export class AddressDto implements Address {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  accountId!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.address })
  address!: string;

  @ApiProperty({ type: String, nullable: true, example: '42' })
  memo!: string | null;

  @ApiProperty({ type: String, nullable: true, example: 'USDC' })
  asset!: string | null;

  @ApiProperty({ type: String, nullable: true, example: 'Deposit address' })
  label!: string | null;

  @ApiProperty({ type: 'integer', example: 21_000_001 })
  fromBlock!: number;

  @ApiProperty({ enum: ADDRESS_STATUSES, example: 'ACTIVE' })
  status!: AddressStatus;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}
