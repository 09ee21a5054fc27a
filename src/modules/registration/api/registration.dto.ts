import { ApiProperty } from '@nestjs/swagger';
import { BooleanField, EnumField, IntegerField, Shown, TextField, UuidField } from '../../../platform/http';
import { ADDRESS_STATUSES, type AddressStatus, EXAMPLE_ADDRESS, EXTERNAL_REF } from '../../accounts';

export const MAX_BULK_ADDRESSES = 10_000;
const LABEL = { optional: true, min: 0, example: 'Deposit address' } as const;

export class RegisterAddressDto {
  @TextField({ example: 'eth-mainnet' }) chainId!: string;
  @TextField({ example: EXAMPLE_ADDRESS }) address!: string;
  @TextField({
    optional: true,
    example: 'USDC',
    description: "Without it, all of the chain's assets, future ones too.",
  })
  asset?: string | null;
  @TextField({
    optional: true,
    verbatim: true,
    description: 'On chains that have memos: an id, a text, or a hash in hex.',
  })
  memo?: string | null;
  @TextField(LABEL) label?: string | null;
  @IntegerField({
    optional: true,
    description: 'Transfers from this block on are announced. By default, from now on.',
  })
  fromBlock?: number | null;
}

export class BulkAddressDto extends RegisterAddressDto {
  @UuidField({ optional: true }) accountId?: string;
  @TextField(EXTERNAL_REF) externalRef?: string;
}

export class BulkRequestDto {
  @ApiProperty({ type: [BulkAddressDto], maxItems: MAX_BULK_ADDRESSES }) addresses!: BulkAddressDto[];
}

export class BulkQuery {
  @BooleanField({ optional: true, description: 'Checks everything and stores nothing.' }) dryRun?: boolean;
  @BooleanField({
    optional: true,
    description:
      'False queues no rescan, and leaves that to you: for a shared address whose memos take several requests.',
  })
  catchUp?: boolean;
}

export class BulkResultDto {
  @Shown(9998) created!: number;
  @Shown(2) existing!: number;
  @ApiProperty({ type: [String], example: [] }) runIds!: string[];
}

export class UpdateAddressDto {
  @EnumField(ADDRESS_STATUSES, { optional: 'not-null' }) status?: AddressStatus;
  @TextField(LABEL) label?: string | null;
  @IntegerField({
    optional: 'not-null',
    description: 'Lowering it catches up, and announces what it then covers.',
  })
  fromBlock?: number;
}
