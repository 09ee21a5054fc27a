export const PROVIDER_KINDS = ['evm', 'alchemy', 'stellar', 'bridge', 'push'] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

/** Providers whose chains are read block by block, for all addresses at once. */
export const FOLLOWED_PROVIDERS: readonly ProviderKind[] = ['evm', 'alchemy', 'stellar'];

/** A number of confirmations, where the head block has one, or a block tag. */
export type Finality = number | 'safe' | 'finalized';

export interface AssetConfig {
  symbol: string;
  /** Null for an EVM chain's coin and on bridge and push chains. XLM has a contract id. */
  contract: string | null;
  native: boolean;
  decimals: number;
  enabled: boolean;
}

export interface ChainConfig {
  id: string;
  provider: ProviderKind;
  /** Secret, like `headers`. */
  rpc: string[];
  headers: Record<string, string>;
  /** The EVM chain id or the Stellar passphrase; null on bridge and push chains. */
  network: string | null;
  finality: Finality;
  pollIntervalMs: number;
  stallAfterMs: number;
  /** Null unless this is a bridge that syncs by itself. */
  syncEveryMs: number | null;
  required: boolean;
  traces: boolean;
  rateLimit: number | null;
  maxLogs: number | null;
  autoWatch: boolean;
  assets: AssetConfig[];
}

export function isFollowed(chain: Pick<ChainConfig, 'provider'>): boolean {
  return FOLLOWED_PROVIDERS.includes(chain.provider);
}
