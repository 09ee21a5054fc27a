import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import type { AccountRole } from '../../../domain';
import {
  type CsvColumns,
  EXAMPLE,
  IntOrNull,
  PageQuery,
  TextOrNull,
  ValidateBoolean,
  ValidateEnum,
  ValidateString,
} from '../../../platform/http';
import { type Address, ADDRESS_STATUSES, type AddressStatus } from '../address';

export class AddressFilterQuery {
  @ValidateString({ required: false, example: EXAMPLE.address })
  address?: string;

  @ValidateBoolean({ required: false, description: 'Also matches `address` in another letter case.' })
  ignoreCase?: boolean;

  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false, trim: false, description: 'Needs `address`.' })
  memo?: string;

  @ValidateEnum(ADDRESS_STATUSES, { required: false })
  status?: AddressStatus;
}

export class AddressesQuery extends IntersectionType(AddressFilterQuery, PageQuery) {}

export class AddressDto implements Address {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  accountId!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.address })
  address!: string;

  @TextOrNull({ example: '42' })
  memo!: string | null;

  @TextOrNull({ example: 'USDC', description: 'Set if it watches exactly one.' })
  asset!: string | null;

  @ApiProperty({ type: [String], nullable: true, example: ['USDC'], description: 'Null means all.' })
  assets!: string[] | null;

  @ApiProperty({
    type: 'object',
    additionalProperties: { type: 'integer' },
    example: {},
    description: 'By symbol, where the assets start that were added later.',
  })
  assetFromBlocks!: Record<string, number>;

  @TextOrNull({ example: 'Deposit address' })
  label!: string | null;

  @ApiProperty({ type: 'integer', example: 21_000_001 })
  fromBlock!: number;

  @IntOrNull({
    example: null,
    description: "Set if it was moved: the first block whose transfers are this account's.",
  })
  accountFromBlock!: number | null;

  @ApiProperty({ enum: ADDRESS_STATUSES, example: 'ACTIVE' })
  status!: AddressStatus;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;
}

/** Lists are written with spaces between their items. */
export interface ExportedAddress extends Omit<Address, 'assets' | 'assetFromBlocks'> {
  externalRef: string | null;
  role: AccountRole;
  assets: string | null;
  assetFromBlocks: string;
}

export const ADDRESS_COLUMNS: CsvColumns<ExportedAddress> = {
  id: 'value',
  accountId: 'value',
  externalRef: 'value',
  chainId: 'value',
  address: 'value',
  memo: 'value',
  asset: 'value',
  assets: 'value',
  label: 'value',
  fromBlock: 'value',
  status: 'value',
  assetFromBlocks: 'value',
  accountFromBlock: 'value',
  createdAt: 'value',
  role: 'value',
};
