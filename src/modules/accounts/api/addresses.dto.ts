import { NULLABLE, PageQuery, Shown, ShownEnum, ShownId, ShownTime, TextField } from '../../../platform/http';
import { ADDRESS_STATUSES, type AddressStatus } from '../address';

export const EXAMPLE_ADDRESS = '0x70997970c51812dc3a010c7d01b50e0d17dc79c8';

export class AddressesQuery extends PageQuery {
  @TextField({ example: EXAMPLE_ADDRESS }) address!: string;
  @TextField({ optional: true, example: 'eth-mainnet' }) chainId?: string;
  @TextField({ optional: true, verbatim: true }) memo?: string;
}

export class AddressDto {
  @ShownId() id!: string;
  @ShownId() accountId!: string;
  @Shown('eth-mainnet') chainId!: string;
  @Shown(EXAMPLE_ADDRESS) address!: string;
  @Shown('42', NULLABLE) memo!: string | null;
  @Shown('USDC', NULLABLE) asset!: string | null;
  @Shown('Deposit address', NULLABLE) label!: string | null;
  @Shown(21_000_001) fromBlock!: number;
  @ShownEnum(ADDRESS_STATUSES) status!: AddressStatus;
  @ShownTime() createdAt!: Date;
}
