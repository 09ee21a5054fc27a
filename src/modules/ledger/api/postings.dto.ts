import { ApiProperty, IntersectionType, OmitType, PickType } from '@nestjs/swagger';
import { type CsvColumns, PageQuery } from '../../../platform/http';
import { TransferDto, TransferFilterQuery } from './transfers.dto';

export class PostingFilterQuery extends OmitType(TransferFilterQuery, [
  'status',
  'direction',
  'hold',
  'purpose',
  'ignoreCase',
]) {}

export class PostingsQuery extends IntersectionType(PostingFilterQuery, PageQuery) {}

const SHARED_FIELDS = [
  'addressId',
  'accountId',
  'chainId',
  'address',
  'txHash',
  'asset',
  'blockHeight',
  'blockTime',
] as const;

export class PostingDto extends PickType(TransferDto, SHARED_FIELDS) {
  @ApiProperty({
    example: '0.00042',
    description:
      'Below zero for a refund, for unwrapping, and for a protocol change that lowers the balance.',
  })
  amount!: string;

  @ApiProperty({ example: '420000000000000' })
  rawAmount!: string;
}

export const POSTING_COLUMNS: CsvColumns<PostingDto> = {
  addressId: 'value',
  accountId: 'value',
  chainId: 'value',
  address: 'value',
  txHash: 'value',
  asset: 'value',
  amount: 'amount',
  rawAmount: 'amount',
  blockHeight: 'value',
  blockTime: 'value',
};
