import { ApiProperty } from '@nestjs/swagger';
import { EXAMPLE, PageQuery, ValidateEnum, ValidateString } from '../../../platform/http';
import type { Watch } from '../watch';
import { WATCH_STATUSES, type WatchStatus } from '../watch-state';

export class CreateWatchDto {
  @ValidateString({ example: 'eth-mainnet' })
  chainId!: string;

  @ValidateString({ example: EXAMPLE.hash })
  txHash!: string;
}

export class WatchesQuery extends PageQuery {
  @ValidateString({ required: false, example: 'eth-mainnet' })
  chainId?: string;

  @ValidateString({ required: false })
  txHash?: string;

  @ValidateEnum(WATCH_STATUSES, { required: false })
  status?: WatchStatus;
}

export class WatchDto implements Watch {
  @ApiProperty({ format: 'uuid', example: EXAMPLE.id })
  id!: string;

  @ApiProperty({ example: 'eth-mainnet' })
  chainId!: string;

  @ApiProperty({ example: EXAMPLE.hash })
  txHash!: string;

  @ApiProperty({ enum: WATCH_STATUSES, example: 'PENDING' })
  status!: WatchStatus;

  @ApiProperty({ type: 'integer', nullable: true, example: 21_000_000 })
  blockHeight!: number | null;

  @ApiProperty({ type: 'integer', example: 0 })
  confirmations!: number;

  @ApiProperty({ type: String, nullable: true, example: EXAMPLE.otherAddress })
  from!: string | null;

  @ApiProperty({ type: 'integer', nullable: true, example: 7 })
  nonce!: number | null;

  @ApiProperty({
    type: String,
    nullable: true,
    example: EXAMPLE.hash,
    description: 'It may be a fee bump that paid the same.',
  })
  replacedBy!: string | null;

  @ApiProperty({ type: String, nullable: true, example: 'The transaction reverted.' })
  error!: string | null;

  @ApiProperty({ example: EXAMPLE.time })
  expiresAt!: Date;

  @ApiProperty({
    type: 'integer',
    example: 1,
    description: 'Rises with each change. Apply an event only if its version is higher.',
  })
  version!: number;

  @ApiProperty({ example: EXAMPLE.time })
  createdAt!: Date;

  @ApiProperty({ example: EXAMPLE.time })
  updatedAt!: Date;
}

export class WatchCapacityDto {
  @ApiProperty({ type: 'integer', example: 120 })
  unfinished!: number;

  @ApiProperty({ type: 'integer', example: 10_000 })
  maxSize!: number;
}
