import { isDeepStrictEqual } from 'node:util';
import type { AssetConfig } from '../../domain';
import type { AssetRecord } from '../chains';

export interface StoredAsset extends AssetRecord {
  hasTransfers: boolean;
}

interface AssetChanges {
  inserts: AssetConfig[];
  updates: { before: StoredAsset; after: AssetConfig }[];
  mistakes: string[];
}

export function isSameOnChain(a: AssetConfig, b: AssetConfig): boolean {
  return a.contract === b.contract && a.native === b.native;
}

/** Keeps the stored `fromBlock` if a reorg has lowered it, unless the operator has raised the configured one since. */
export function keepingLoweredFromBlock(asset: AssetConfig, stored: AssetRecord[]): AssetConfig {
  const row =
    stored.find((each) => isNamed(each, asset)) ?? stored.find((each) => isSameOnChain(each, asset));
  const { fromBlock } = asset;
  if (!row || fromBlock === undefined || fromBlock > (row.fromBlockBeforeReorg ?? -1)) return asset;
  return { ...asset, fromBlock: Math.min(fromBlock, row.fromBlock) };
}

function isNamed(row: AssetConfig, asset: AssetConfig): boolean {
  return row.symbol.toLowerCase() === asset.symbol.toLowerCase();
}

/** Whether an asset differs in what may change even when it has transfers. A `fromBlock` that is left out stays as it is. */
function hasOtherSettings(
  row: StoredAsset,
  {
    enabled,
    fromBlock = row.fromBlock,
    checkDecimals = true,
    minAmount = null,
    reviewFrom = null,
    large = null,
    wrapped = false,
    fullName = null,
  }: AssetConfig,
): boolean {
  return !isDeepStrictEqual(
    { ...row, enabled, fromBlock, checkDecimals, minAmount, reviewFrom, large, wrapped, fullName },
    { ...row },
  );
}

/** Compares the assets that are wanted with a chain's stored ones. A stored asset that is not among them stays as it is. */
export function planAssetChanges(wanted: AssetConfig[], stored: StoredAsset[]): AssetChanges {
  const changes: AssetChanges = { inserts: [], updates: [], mistakes: [] };
  const unlisted = stored.filter((row) => !wanted.some((asset) => isNamed(row, asset)));

  for (const asset of wanted) {
    const named = stored.find((row) => isNamed(row, asset));
    // An asset may already be stored under another symbol. Adding it again would record each transfer twice.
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
      if (hasOtherSettings(row, asset)) changes.updates.push({ before: row, after: asset });
    } else if (row.hasTransfers) {
      changes.mistakes.push(
        `${asset.symbol}: has transfers, so it must stay ${row.symbol} with ${row.decimals} decimals` +
          `${row.contract === null ? '' : ` and the contract ${row.contract}`}. List another token under another symbol`,
      );
    } else {
      changes.updates.push({ before: row, after: asset });
    }
  }
  return changes;
}
