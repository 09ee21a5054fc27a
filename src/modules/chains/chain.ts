import type { AssetConfig, ChainConfig, ProviderKind } from '../../platform/config';

export const CHAIN_STATUSES = ['STARTING', 'UP', 'DOWN', 'HALTED'] as const;
export type ChainStatus = (typeof CHAIN_STATUSES)[number];

/** Providers of one family name addresses and number transfers alike, so a chain may move between them. */
export type Family = 'evm' | 'stellar' | 'reported';

export const FAMILIES: Record<ProviderKind, Family> = {
  evm: 'evm',
  alchemy: 'evm',
  stellar: 'stellar',
  bridge: 'reported',
  push: 'reported',
};

export interface Asset extends AssetConfig {
  id: number;
}

/** Both ends are included. */
export interface BlockRange {
  fromBlock: number;
  toBlock: number;
}

export interface ChainState {
  id: string;
  enabled: boolean;
  status: ChainStatus;
  lastError: string | null;
  headHeight: number | null;
  scannedHeight: number | null;
  scannedHash: string | null;
  scannedAt: Date;
  confirmedHeight: number | null;
  confirmedHash: string | null;
  gaps: BlockRange[];
  revision: number;
}

export interface Chain extends ChainState {
  config: ChainConfig;
  /** As stored, which during a rollout may be more than this replica's configuration lists. */
  assets: Asset[];
}

export function enabledAssets(chain: Chain): Asset[] {
  return chain.assets.filter((asset) => asset.enabled);
}

/** Symbols of one chain never differ in letter case alone. */
export function findAsset(chain: Chain, symbol: string): Asset | undefined {
  const wanted = symbol.toLowerCase();
  return chain.assets.find((asset) => asset.symbol.toLowerCase() === wanted);
}

/** The head block has one. */
export function confirmationsAt(headHeight: number | null, blockHeight: number): number {
  return Math.max(0, (headHeight ?? 0) - blockHeight + 1);
}
