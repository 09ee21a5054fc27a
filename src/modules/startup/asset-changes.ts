import type { Asset, AssetConfig } from '../../domain';

export interface StoredAsset extends Asset {
  hasTransfers: boolean;
}

export interface AssetChanges {
  inserts: AssetConfig[];
  updates: Asset[];
  mistakes: string[];
}

function isSameOnChain(a: AssetConfig, b: AssetConfig): boolean {
  return a.contract === b.contract && a.native === b.native;
}

/** Compares a chain's configured assets with its stored ones. A stored asset that is not listed stays as it is. */
export function planAssetChanges(configured: AssetConfig[], stored: StoredAsset[]): AssetChanges {
  const changes: AssetChanges = { inserts: [], updates: [], mistakes: [] };
  const isNamed = (row: AssetConfig, asset: AssetConfig): boolean =>
    row.symbol.toLowerCase() === asset.symbol.toLowerCase();
  const unlisted = stored.filter((row) => !configured.some((asset) => isNamed(row, asset)));

  for (const asset of configured) {
    const named = stored.find((row) => isNamed(row, asset));
    // The same asset may be stored under another symbol. Adding it again would record each transfer twice.
    const underOtherSymbol =
      asset.contract !== null || asset.native ? unlisted.find((row) => isSameOnChain(row, asset)) : undefined;
    const row = named ?? underOtherSymbol;
    if (!row) {
      changes.inserts.push(asset);
    } else if (underOtherSymbol && (named || underOtherSymbol.hasTransfers)) {
      changes.mistakes.push(
        `${asset.symbol}: is already stored as ${underOtherSymbol.symbol}, and must keep that symbol`,
      );
    } else if (row.symbol === asset.symbol && isSameOnChain(row, asset) && row.decimals === asset.decimals) {
      if (row.enabled !== asset.enabled) changes.updates.push({ ...asset, id: row.id });
    } else if (row.hasTransfers) {
      changes.mistakes.push(
        `${asset.symbol}: has transfers, so it must stay ${row.symbol} with ${row.decimals} decimals` +
          `${row.contract === null ? '' : ` and the contract ${row.contract}`}. List another token under another symbol`,
      );
    } else {
      changes.updates.push({ ...asset, id: row.id });
    }
  }
  return changes;
}
