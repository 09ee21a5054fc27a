import { Injectable } from '@nestjs/common';
import {
  type Asset,
  type AssetConfig,
  type Chain,
  type Finality,
  isFollowed,
  type TransferSource,
} from '../../domain';
import type { Sql } from '../../platform/database';
import { type EndpointState, EndpointStates } from './endpoint-states';
import { UnreadOverviewRepository } from './store/unread-overview.repository';
import { type GapRange, UNREADABLE, type UnreadRange, type UnreadReason } from './unread/unread';

/** A chain as the API and events show it: without its URLs and headers, which are secrets. */
export interface ChainSummary extends Pick<
  Chain,
  'id' | 'enabled' | 'status' | 'headHeight' | 'scannedHeight' | 'confirmedHeight' | 'lastError'
> {
  provider: string;
  source: TransferSource;
  finality: Finality;
  quorum: number;
  hasMemos: boolean;
  stalled: boolean;
  unread: UnreadRange[];
  gaps: GapRange[];
  endpoints: EndpointState[];
  assets: AssetSummary[];
}

export type AssetSummary = Required<Omit<AssetConfig, 'fullName'>>;

export function summarizeAsset(asset: Asset): AssetSummary {
  return {
    symbol: asset.symbol,
    contract: asset.contract,
    native: asset.native,
    decimals: asset.decimals,
    enabled: asset.enabled,
    fromBlock: asset.fromBlock ?? 0,
    checkDecimals: asset.checkDecimals ?? true,
    minAmount: asset.minAmount ?? null,
    reviewFrom: asset.reviewFrom ?? null,
    large: asset.large ?? null,
    wrapped: asset.wrapped ?? false,
  };
}

export function symbolOf(chain: Chain, assetId: number | null): string | null {
  return chain.assets.find(({ id }) => id === assetId)?.symbol ?? null;
}

@Injectable()
export class ChainSummaries {
  constructor(
    private readonly overview: UnreadOverviewRepository,
    private readonly endpoints: EndpointStates,
  ) {}

  async of(sql: Sql, chain: Chain): Promise<ChainSummary> {
    const { id, config, enabled, status, headHeight, scannedHeight, confirmedHeight, lastError } = chain;
    const listed = chain.hasUnread ? await this.overview.list(sql, id) : [];
    const unread = listed.filter(({ reason }) => reason !== UNREADABLE);
    const gaps = listed.filter(({ reason }) => reason === UNREADABLE);
    return {
      id,
      provider: config.provider,
      source: config.traits.source,
      finality: config.finality,
      quorum: config.quorum,
      hasMemos: config.traits.hasMemos,
      enabled,
      status,
      stalled: enabled && isFollowed(config) && Date.now() - chain.scannedAt.getTime() > config.stallAfterMs,
      headHeight,
      scannedHeight,
      confirmedHeight,
      unread: unread.map(({ assetId, reason, ...range }) => ({
        ...range,
        asset: symbolOf(chain, assetId),
        reason: reason as UnreadReason,
      })),
      gaps: gaps.map(({ fromBlock, toBlock, assetId, lastError }) => ({
        fromBlock,
        toBlock,
        asset: symbolOf(chain, assetId),
        reason: lastError ?? '',
      })),
      lastError,
      endpoints: await this.endpoints.of(sql, config),
      assets: chain.assets.map(summarizeAsset),
    };
  }
}
