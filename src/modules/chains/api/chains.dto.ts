import { ApiProperty } from '@nestjs/swagger';
import { CHAIN_STATUSES, type ChainStatus, TRANSFER_SOURCES, type TransferSource } from '../../../domain';
import { BooleanField, NULLABLE, Shown, ShownEnum } from '../../../platform/http';

export class UpdateChainDto {
  @BooleanField({ example: false }) enabled!: boolean;
}

class AssetDto {
  @Shown('USDC') symbol!: string;
  @Shown('0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48', NULLABLE) contract!: string | null;
  @Shown(false) native!: boolean;
  @Shown(6) decimals!: number;
  @Shown(true) enabled!: boolean;
}

class GapDto {
  @Shown(1000) fromBlock!: number;
  @Shown(4999) toBlock!: number;
}

export class ChainDto {
  @Shown('eth-mainnet') id!: string;
  @Shown('evm', { description: "The name of the chain's family." }) provider!: string;
  @ShownEnum(TRANSFER_SOURCES, {
    description: 'Whether its blocks are read, its reports are fetched, or its transfers are pushed.',
  })
  source!: TransferSource;
  @Shown(true) enabled!: boolean;
  @ShownEnum(CHAIN_STATUSES) status!: ChainStatus;
  @Shown(21_000_070, NULLABLE) headHeight!: number | null;
  @Shown(21_000_070, NULLABLE) scannedHeight!: number | null;
  @Shown(21_000_000, NULLABLE) confirmedHeight!: number | null;
  @ApiProperty({ type: [GapDto], description: 'Blocks that could not be read, both ends included.' })
  gaps!: GapDto[];
  @Shown('Provider returned HTTP 503.', NULLABLE) lastError!: string | null;
  @ApiProperty({ type: [AssetDto] }) assets!: AssetDto[];
}
