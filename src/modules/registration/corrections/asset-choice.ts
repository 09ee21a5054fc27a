import { assetIdsOf, type Chain, comparedUnder, findAsset, requireAsset } from '../../../domain';
import { takesAsset, type AddressTerms } from '../../accounts';

type Choice = Pick<AddressTerms, 'assetIds' | 'assetFromBlocks' | 'formerAssets'>;

export interface AssetChange {
  assetIds: number[] | null;
  /** Where added assets start. */
  fromBlock: number;
  /** Whether assets that were added before, and start after `fromBlock`, now start there too. */
  lowersEarlierOnes: boolean;
  /** Where removed assets end. */
  toBlock: number;
}

export interface AssetChoice extends Choice {
  /** The assets that are new to the address, or that now start earlier. */
  extendedIds: number[];
  removedIds: number[];
}

/**
 * The ids of these symbols, or null for all assets. `keptIds` may include a disabled asset, which an address can keep
 * but cannot add. Assets that share a balance come together, since a payer may use either.
 */
export function assetIdsNamed(
  chain: Chain,
  symbols: string[] | null,
  keptIds: number[] | null = [],
): number[] | null {
  const ids = symbols?.map((symbol) => {
    const asset = findAsset(chain, symbol);
    return (asset && takesAsset({ assetIds: keptIds }, asset) ? asset : requireAsset(chain, symbol)).id;
  });
  if (!ids) return null;
  const balances = new Set(ids.map((id) => comparedUnder(chain, id)));
  return assetIdsOf(chain)
    .filter((id) => balances.has(comparedUnder(chain, id)))
    .sort((a, b) => a - b);
}

export function chooseAssets(
  chain: Chain,
  before: Choice,
  { assetIds, fromBlock, lowersEarlierOnes, toBlock }: AssetChange,
): AssetChoice {
  const startOf = (id: number): number => before.assetFromBlocks?.[id] ?? 0;
  const chosenIds = assetIds ?? assetIdsOf(chain);
  const extendedIds = chosenIds.filter(
    (id) => !takesAsset(before, { id }) || (lowersEarlierOnes && fromBlock < startOf(id)),
  );
  const removedIds = assetIdsOf(chain).filter((id) => takesAsset(before, { id }) && !chosenIds.includes(id));
  const starts = chosenIds.flatMap((id): [number, number][] => {
    const start = extendedIds.includes(id) ? fromBlock : before.assetFromBlocks?.[id];
    return start === undefined ? [] : [[id, start]];
  });
  const ended = removedIds.map((assetId) => ({ assetId, fromBlock: startOf(assetId), toBlock }));
  const formerAssets = [...(before.formerAssets ?? []), ...ended.filter((each) => each.fromBlock <= toBlock)];
  return {
    assetIds,
    assetFromBlocks: starts.length > 0 ? Object.fromEntries(starts) : null,
    formerAssets: formerAssets.length > 0 ? formerAssets : null,
    extendedIds,
    removedIds,
  };
}
