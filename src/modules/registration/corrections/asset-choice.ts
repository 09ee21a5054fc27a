import { assetIdsOf, type Chain, findAsset, InvalidInputError, requireAsset } from '../../../domain';
import { takesAsset, type WatchTerms } from '../../accounts';

type Choice = Pick<WatchTerms, 'assetIds' | 'assetFromBlocks'>;

export interface AssetChoice extends Choice {
  /** The assets that are new to the address, or that now start earlier. */
  extendedIds: number[];
  removedIds: number[];
}

/** Null means all. `kept` may name a disabled asset, which an address can go on watching but cannot start to. */
export function assetIdsNamed(chain: Chain, symbols: string[] | null, kept?: Choice): number[] | null {
  const ids = symbols?.map((symbol) => {
    const asset = findAsset(chain, symbol);
    return (asset && kept && takesAsset(kept, asset) ? asset : requireAsset(chain, symbol)).id;
  });
  return ids ? [...new Set(ids)].sort((a, b) => a - b) : null;
}

/** Added assets start at `fromBlock`. With `movesEarlierOnes`, so do those that were added before and start later. */
export function chooseAssets(
  chain: Chain,
  before: Choice,
  assetIds: number[] | null,
  fromBlock: number,
  movesEarlierOnes: boolean,
): AssetChoice {
  const starts: Record<number, number> = {};
  const extendedIds: number[] = [];
  for (const id of assetIds ?? assetIdsOf(chain)) {
    const start = before.assetFromBlocks?.[id];
    const isExtended = !takesAsset(before, { id }) || (movesEarlierOnes && fromBlock < (start ?? 0));
    if (isExtended) extendedIds.push(id);
    if (isExtended || start !== undefined) starts[id] = isExtended ? fromBlock : (start ?? 0);
  }
  return {
    assetIds,
    assetFromBlocks: Object.keys(starts).length > 0 ? starts : null,
    extendedIds,
    removedIds: assetIdsOf(chain).filter(
      (id) => takesAsset(before, { id }) && !takesAsset({ assetIds }, { id }),
    ),
  };
}

export function requireAssetsStartWithAddress(assetsFromBlock: number | undefined, fromBlock: number): void {
  if ((assetsFromBlock ?? fromBlock) < fromBlock)
    throw InvalidInputError.at(
      'assetsFromBlock',
      `is below the address's fromBlock, ${fromBlock}. Lower that too`,
    );
}
