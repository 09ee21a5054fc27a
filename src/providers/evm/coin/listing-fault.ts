import type { AssetConfig } from '../../../domain';
import { dialectOf, NO_DIALECT } from '../dialects/dialects';
import type { EvmChain } from '../evm-settings';

/** Why these assets cannot give right deposits and balances on this network, and what to list instead. */
export function listingFault(
  assets: AssetConfig[],
  chain: Pick<EvmChain, 'network' | 'dialect' | 'traces'>,
): string | undefined {
  const { coinMirrors, coinContract, onlyTracesShowFees } = dialectOf(chain);
  const hasCoin = assets.some(({ native }) => native);
  const isListed = (contract: string): boolean => assets.some((each) => each.contract === contract);

  // The mirrors that an unknown network may have are no ordinary token on any.
  const mirror = [...coinMirrors, ...NO_DIALECT.coinMirrors].find(isListed);
  if (mirror !== undefined)
    return `lists ${mirror}, which only mirrors the native coin, and would double or miss its payments. List the coin alone, with native: true`;
  const token = coinContract?.(chain.network);
  if (token !== undefined && hasCoin !== isListed(token))
    return `must list both the native coin and its contract ${token}, or neither: each shows only some of its payments. Change the two together, in the chains file`;
  if (hasCoin && onlyTracesShowFees && !chain.traces)
    return 'lists the native coin with traces: false, but only traces show the refunds of this network. Remove traces: false, or list only tokens';
  return undefined;
}
