import { ApiProperty } from '@nestjs/swagger';
import { ArrayMaxSize, ArrayNotEmpty } from 'class-validator';
import { ACCOUNT_ROLES, type AccountRole } from '../../../domain';
import {
  EXAMPLE,
  ValidateBoolean,
  ValidateEnum,
  ValidateInt,
  ValidateString,
  ValidateSymbolArray,
  ValidateUuid,
} from '../../../platform/http';
import { ADDRESS_STATUSES, type AddressStatus, EXTERNAL_REF } from '../../accounts';

const MAX_BULK_ADDRESSES = 10_000;
const MAX_ASSETS = 1000;
const BULK_SIZE = { message: `must be a list of 1 to ${MAX_BULK_ADDRESSES} addresses` };
const LABEL = { required: false, minLength: 0, example: 'Deposit address' } as const;

export class RegisterAddressDto {
  @ValidateString({ example: 'eth-mainnet' })
  chainId!: string;

  @ValidateString({ example: EXAMPLE.address })
  address!: string;

  @ValidateString({
    required: false,
    example: 'USDC',
    description: 'Short for `assets` with this one.',
  })
  asset?: string | null;

  @ValidateSymbolArray(MAX_ASSETS, {
    required: false,
    example: null,
    description: "Without it and `asset`, all of the chain's assets, future ones too.",
  })
  assets?: string[] | null;

  @ValidateString({
    required: false,
    trim: false,
    description: 'On chains that have memos: an id, a text, or a hash in hex.',
  })
  memo?: string | null;

  @ValidateString(LABEL)
  label?: string | null;

  @ValidateInt({
    required: false,
    description: 'Transfers from this block on are announced. By default, from now on.',
  })
  fromBlock?: number | null;
}

export class BulkAddressDto extends RegisterAddressDto {
  @ValidateUuid({
    required: false,
    description: 'With `externalRef`, a new account gets this id, and a stored one must have it.',
  })
  accountId?: string | null;

  @ValidateString(EXTERNAL_REF)
  externalRef?: string | null;

  @ValidateEnum(ACCOUNT_ROLES, {
    required: false,
    description: 'A new account gets this role, and a stored one must have it.',
  })
  role?: AccountRole | null;
}

export class BulkRequestDto {
  /** Each item is checked by `validateBulkItem`. */
  @ApiProperty({ type: [BulkAddressDto], maxItems: MAX_BULK_ADDRESSES })
  @ArrayNotEmpty(BULK_SIZE)
  @ArrayMaxSize(MAX_BULK_ADDRESSES, BULK_SIZE)
  addresses!: unknown[];
}

export class BulkQuery {
  @ValidateBoolean({ required: false, description: 'Checks everything and stores nothing.' })
  dryRun?: boolean;

  @ValidateBoolean({
    required: false,
    description:
      'False queues no rescan, and leaves that to you: for a shared address whose memos take several requests.',
  })
  catchUp?: boolean;
}

export class BulkResultDto {
  @ApiProperty({ type: 'integer', example: 9998 })
  created!: number;

  @ApiProperty({ type: 'integer', example: 2 })
  existing!: number;

  @ApiProperty({ type: [String], example: [] })
  runIds!: string[];
}

export class UpdateAddressDto {
  @ValidateUuid({
    required: false,
    nullable: false,
    description: 'Moves it, from the block after the head. Transfers up to there keep their account.',
  })
  accountId?: string;

  @ValidateInt({
    required: false,
    nullable: false,
    description:
      'Another block for this move or, by itself, for the last one. It may change the account of no stored transfer.',
  })
  accountFromBlock?: number;

  @ValidateSymbolArray(MAX_ASSETS, {
    required: false,
    example: ['USDC', 'USDT'],
    description:
      'Null means all. An added one starts now, or at the `assetsFromBlock` or `fromBlock` of this request.',
  })
  assets?: string[] | null;

  @ValidateInt({
    required: false,
    nullable: false,
    description: 'Where added assets start. It also lowers the start of those that were added earlier.',
  })
  assetsFromBlock?: number;

  @ValidateEnum(ADDRESS_STATUSES, { required: false, nullable: false })
  status?: AddressStatus;

  @ValidateString(LABEL)
  label?: string | null;

  @ValidateInt({
    required: false,
    nullable: false,
    description: 'Lowering it catches up, and announces what it then covers.',
  })
  fromBlock?: number;
}
