import type { Cursor } from '../blocks';
import type { AssetConfig, ChainConfig } from './chain-config';

export const CHAIN_STATUSES = ['STARTING', 'UP', 'DOWN', 'HALTED'] as const;
export type ChainStatus = (typeof CHAIN_STATUSES)[number];

export interface Asset extends AssetConfig {
  id: number;
  /** Whether the asset was listed before the chain's `upgradeHeight`, and nobody has asked for its past since. */
  predatesUpgrade?: boolean;
}

export interface ChainState {
  id: string;
  enabled: boolean;
  status: ChainStatus;
  lastError: string | null;
  headHeight: number | null;
  /** How long the head had stood still when this was read. */
  headStillMs: number;
  scannedHeight: number | null;
  scannedHash: string | null;
  scannedAt: Date;
  confirmedHeight: number | null;
  confirmedHash: string | null;
  /** Whether any of the blocks that the follower has passed are unread, or a gap. */
  hasUnread: boolean;
  /** The confirmed cursor when the database was upgraded from 0.1.0, which may have missed transfers up to there. */
  upgradeHeight: number | null;
  /** The confirmed cursor when the database was upgraded from 0.2.0, if the chain listed an EVM network's coin then. */
  dialectsHeight: number | null;
  /** Rises with each reorg, halt, resume and change of assets. What was read under another revision is dropped. */
  revision: number;
}

export interface Chain extends ChainState {
  config: ChainConfig;
  /** The stored assets, which during a rollout may be more than this replica's configuration lists. */
  assets: Asset[];
}

export function enabledAssets<A extends { enabled: boolean }>(chain: { assets: A[] }): A[] {
  return chain.assets.filter((asset) => asset.enabled);
}

export function assetIdsOf(chain: Chain): number[] {
  return chain.assets.map((asset) => asset.id);
}

/** Stands in for an asset that a transaction moved and that we do not know. `index` tells several apart. */
export function unlistedAsset(contract: string | null, index: number): Asset {
  return { id: -1 - index, symbol: '', contract, native: contract === null, decimals: 0, enabled: false };
}

export function isListed({ id }: Asset): boolean {
  return id >= 0;
}

/** Symbols of one chain never differ in letter case alone. */
export function findAsset(chain: Chain, symbol: string): Asset | undefined {
  const wanted = symbol.toLowerCase();
  return chain.assets.find((asset) => asset.symbol.toLowerCase() === wanted);
}

/**
 * The scanned cursor is the highest block that has been read at all, and the confirmed cursor the highest that has
 * been read as final. Both are at -1 until the chain is first read.
 */
export function cursorsOf(chain: ChainState): { scanned: Cursor; confirmed: Cursor } {
  return {
    scanned: { height: chain.scannedHeight ?? -1, hash: chain.scannedHash },
    confirmed: { height: chain.confirmedHeight ?? -1, hash: chain.confirmedHash },
  };
}

/** Whether the chain's provider may be read now. */
export function isReadable(chain: ChainState): boolean {
  return chain.enabled && chain.status !== 'HALTED';
}
