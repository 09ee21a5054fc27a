import { ApiProperty } from '@nestjs/swagger';
import {
  CHAIN_STATUSES,
  type ChainStatus,
  type Finality,
  type LargeAmounts,
  TRANSFER_SOURCES,
  type TransferSource,
} from '../../../domain';
import { IntOrNull, TextOrNull, ValidateBoolean, ValidateInt, ValidateString } from '../../../platform/http';
import type { AssetSummary, ChainSummary } from '../chain-summary';
import type { EndpointState } from '../endpoint-states';
import { type GapRange, UNREAD_REASONS, type UnreadRange, type UnreadReason } from '../unread/unread';

export class UpdateChainDto {
  @ValidateBoolean({ example: false })
  enabled!: boolean;
}

export class DismissUnreadDto {
  @ValidateInt({ example: 1000 })
  fromBlock!: number;

  @ValidateInt({ example: 4999, description: 'Included.' })
  toBlock!: number;

  @ValidateString({ example: 'Credited by hand from the explorer' })
  reason!: string;
}

export class LargeAmountsDto implements LargeAmounts {
  @ApiProperty({ example: '100000', description: "In the asset's units." })
  from!: string;

  @ApiProperty({ type: 'integer', example: 64 })
  confirmations!: number;
}

export class AssetDto implements AssetSummary {
  @ApiProperty({ example: 'USDC' })
  symbol!: string;

  @TextOrNull({ example: '0xa0b86991c6218b36c1d19d4a2e9eb0ce3606eb48' })
  contract!: string | null;

  @ApiProperty({ example: false })
  native!: boolean;

  @ApiProperty({ type: 'integer', example: 6 })
  decimals!: number;

  @ApiProperty({ example: true })
  enabled!: boolean;

  @ApiProperty({ type: 'integer', example: 0, description: 'Its earlier transfers are historical.' })
  fromBlock!: number;

  @ApiProperty({ example: true })
  checkDecimals!: boolean;

  @TextOrNull({ example: '1', description: 'A smaller incoming transfer is not announced.' })
  minAmount!: string | null;

  @TextOrNull({ example: '10000', description: 'A deposit of this much or more waits for a review.' })
  reviewFrom!: string | null;

  @ApiProperty({
    type: LargeAmountsDto,
    nullable: true,
    description: 'From this amount on, a transfer waits longer.',
  })
  large!: LargeAmountsDto | null;

  @ApiProperty({
    example: false,
    description: "Its `Deposit` and `Withdrawal` logs change the holder's balance, as with WETH.",
  })
  wrapped!: boolean;
}

class BlocksOfAssetDto {
  @ApiProperty({ type: 'integer', example: 1000 })
  fromBlock!: number;

  @ApiProperty({ type: 'integer', example: 4999, description: 'Included.' })
  toBlock!: number;

  @TextOrNull({ example: 'ETH', description: 'Null for all.' })
  asset!: string | null;
}

class GapDto extends BlocksOfAssetDto implements GapRange {
  @ApiProperty({ example: 'Provider keeps no blocks before 5000.' })
  reason!: string;
}

class UnreadDto extends BlocksOfAssetDto implements UnreadRange {
  @ApiProperty({ enum: UNREAD_REASONS, example: 'ADDRESS_FROM_BLOCK' })
  reason!: UnreadReason;

  @ApiProperty({ example: false, description: 'If true, they are not read until you ask for a rescan.' })
  awaitsRescan!: boolean;

  @TextOrNull({
    example: 'Provider returned HTTP 403. It does not accept the key, or where the request came from.',
  })
  lastError!: string | null;
}

class EndpointDto implements EndpointState {
  @ApiProperty({ type: 'integer', example: 1, description: "Its place in the chain's `rpc` list, from 1." })
  number!: number;

  @ApiProperty({
    type: 'boolean',
    nullable: true,
    example: false,
    description: 'Whether the last call to it worked. Null if none was made yet.',
  })
  up!: boolean | null;

  @TextOrNull({ example: 'Provider returned HTTP 401. It does not accept the key.' })
  lastError!: string | null;

  @IntOrNull({ example: 21_000_070, description: 'Its head when it was last asked. Null for a bridge.' })
  headHeight!: number | null;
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

  @ApiProperty({ oneOf: [{ type: 'integer' }, { type: 'string', enum: ['safe', 'finalized'] }], example: 12 })
  finality!: Finality;

  @ApiProperty({
    type: 'integer',
    example: 1,
    description: 'How many endpoints must agree before anything is final.',
  })
  quorum!: number;

  @ApiProperty({ example: false, description: 'Whether customers can share an address, each with a memo.' })
  hasMemos!: boolean;

  @ApiProperty({
    example: false,
    description:
      'No new block has been read for `stallAfter`. Unlike `status`, it also shows that no worker runs.',
  })
  stalled!: boolean;

  @ApiProperty({ example: true })
  enabled!: boolean;

  @ApiProperty({ enum: CHAIN_STATUSES, example: 'STARTING' })
  status!: ChainStatus;

  @IntOrNull({ example: 21_000_070 })
  headHeight!: number | null;

  @IntOrNull({ example: 21_000_070 })
  scannedHeight!: number | null;

  @IntOrNull({ example: 21_000_000 })
  confirmedHeight!: number | null;

  @ApiProperty({ type: [UnreadDto], description: 'Blocks that are owed and not yet read. The lowest 100.' })
  unread!: UnreadDto[];

  @ApiProperty({ type: [GapDto], description: 'Blocks that no endpoint can serve. The lowest 100.' })
  gaps!: GapDto[];

  @TextOrNull({ example: 'Provider returned HTTP 503. It is down or overloaded.' })
  lastError!: string | null;

  @ApiProperty({ type: [EndpointDto] })
  endpoints!: EndpointDto[];

  @ApiProperty({ type: [AssetDto] })
  assets!: AssetDto[];
}
