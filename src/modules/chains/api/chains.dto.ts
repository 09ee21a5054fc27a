import { ApiProperty } from '@nestjs/swagger';
import {
  type AssetConfig,
  type BlockRange,
  CHAIN_STATUSES,
  type ChainStatus,
  TRANSFER_SOURCES,
  type TransferSource,
} from '../../../domain';
import { ValidateBoolean } from '../../../platform/http';
import type { ChainSummary } from '../chain-summary';

export class UpdateChainDto {
  @ValidateBoolean({ example: false })
  enabled!: boolean;
}

class AssetDto implements AssetConfig {
  @ApiProperty({ example: 'USDC' })
  symbol!: string;

  @ApiProperty({ type: String, nullable: true, example: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48' })
  contract!: string | null;

  @ApiProperty({ example: false })
  native!: boolean;

  @ApiProperty({ type: 'integer', example: 6 })
  decimals!: number;

  @ApiProperty({ example: true })
  enabled!: boolean;
}

class GapDto implements BlockRange {
  @ApiProperty({ type: 'integer', example: 1000 })
  fromBlock!: number;

  @ApiProperty({ type: 'integer', example: 4999 })
  toBlock!: number;
}

export class ChainDto implements ChainSummary {
  @ApiProperty({ example: 'eth-mainnet' })
  id!: string;

  @ApiProperty({ example: 'evm', description: "The name of the chain's family." })
  provider!: string;

  @ApiProperty({
    enum: TRANSFER_SOURCES,
    example: 'blocks',
    description: 'Whether its blocks are read, its reports are fetched, or its transfers are pushed.',
  })
  source!: TransferSource;

  @ApiProperty({ example: true })
  enabled!: boolean;

  @ApiProperty({ enum: CHAIN_STATUSES, example: 'STARTING' })
  status!: ChainStatus;

  @ApiProperty({ type: 'integer', nullable: true, example: 21_000_070 })
  headHeight!: number | null;

  @ApiProperty({ type: 'integer', nullable: true, example: 21_000_070 })
  scannedHeight!: number | null;

  @ApiProperty({ type: 'integer', nullable: true, example: 21_000_000 })
  confirmedHeight!: number | null;

  @ApiProperty({ type: [GapDto], description: 'Blocks that could not be read, both ends included.' })
  gaps!: GapDto[];

  @ApiProperty({ type: String, nullable: true, example: 'Provider returned HTTP 503.' })
  lastError!: string | null;

  @ApiProperty({ type: [AssetDto] })
  assets!: AssetDto[];
}
