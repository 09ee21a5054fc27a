import type { AssetConfig } from '../../../domain';

// Contracts that log payments of a chain's native coin as if it were a token.

/** On zkSync and under EIP-7708, these contracts log every payment. */
const MIRRORS = new Set<string | null>([`0x${'800a'.padStart(40, '0')}`, `0x${'e'.padStart(40, 'f')}`]);

/** Polygon's contract logs only the payments that are made through it, and traces show those too. */
const POLYGON_COIN = `0x${'1010'.padStart(40, '0')}`;
const POLYGON_NETWORKS = new Set<string | null>(['137', '80001', '80002']);

/** By network. Celo's contract logs only the payments that are made through it, and traces show only the others. */
const CELO_COINS = new Map<string | null, string>([
  ['42220', '0x471ece3750da237f93b8e339c536989b8978a438'],
  ['11142220', '0x471ece3750da237f93b8e339c536989b8978a438'],
  ['44787', '0xf194afdf50b03e69bd7d057c1aa9e10c9954e4c9'],
]);

export function evmAssetListFault(assets: AssetConfig[], network: string | null): string | undefined {
  const hasCoin = assets.some((each) => each.native);
  const lists = (contract: string): boolean => assets.some((each) => each.contract === contract);
  if (hasCoin && assets.some((each) => MIRRORS.has(each.contract)))
    return 'lists the native coin and a contract that logs it as a token, which would double its transfers';
  if (POLYGON_NETWORKS.has(network) && lists(POLYGON_COIN))
    return `lists ${POLYGON_COIN}, which logs only some payments of the native coin. List the coin with native: true in its place`;
  const celo = CELO_COINS.get(network);
  if (celo !== undefined && hasCoin !== lists(celo))
    return `must list both the native coin and its contract ${celo}, or neither: each shows only some of its payments`;
  return undefined;
}
