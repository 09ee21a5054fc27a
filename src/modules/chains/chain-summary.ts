import type { AssetConfig, Chain, TransferSource } from '../../domain';

/** A chain as the API and events show it: without its URLs and headers, which are secrets. */
export interface ChainSummary extends Pick<
  Chain,
  'id' | 'enabled' | 'status' | 'headHeight' | 'scannedHeight' | 'confirmedHeight' | 'gaps' | 'lastError'
> {
  provider: string;
  source: TransferSource;
  assets: AssetConfig[];
}

export function summarizeChain(chain: Chain): ChainSummary {
  const { id, config, enabled, status, headHeight, scannedHeight, confirmedHeight, gaps, lastError } = chain;
  const assets = chain.assets.map(({ id: _id, ...asset }) => asset);
  const { provider, traits } = config;
  return {
    id,
    provider,
    source: traits.source,
    enabled,
    status,
    headHeight,
    scannedHeight,
    confirmedHeight,
    gaps,
    lastError,
    assets,
  };
}
