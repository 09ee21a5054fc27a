// The rules that exist only for a database from an earlier release. Release 0.1.0 may have missed transfers up to a
// chain's `upgradeHeight`, and 0.2.0 some coins up to its `dialectsHeight`. An operator may have settled them by hand, so
// they are announced only if somebody asks.
import type { ChainState } from './chains/chain';
import type { Entry } from './entry';
import { isOwnValue } from './movement';

type Upgraded = Pick<ChainState, 'upgradeHeight'>;

/** An address or an asset. It predates the upgrade if it was in use then, and nobody has asked for its past since. */
interface Listed {
  predatesUpgrade?: boolean;
}

export function isBeforeUpgrade({ upgradeHeight }: Upgraded, blockHeight: number): boolean {
  return blockHeight <= (upgradeHeight ?? -1);
}

/** Whether release 0.1.0 should have found a transfer of this asset, at this address and height. */
export function wasDueBeforeUpgrade(
  chain: Upgraded,
  address: Listed,
  asset: Listed,
  blockHeight: number,
): boolean {
  return (
    address.predatesUpgrade === true && asset.predatesUpgrade === true && isBeforeUpgrade(chain, blockHeight)
  );
}

/** Lowering a `fromBlock` to before the upgrade is a request to announce what is found there. */
export function stillPredatesUpgrade(
  chain: Upgraded,
  before: Listed & { fromBlock: number },
  fromBlock: number,
): boolean {
  return (
    before.predatesUpgrade === true && !(fromBlock < before.fromBlock && isBeforeUpgrade(chain, fromBlock))
  );
}

/** Whether release 0.2.0 may have passed over this coin, as it did any import, state sync or mint on some EVM networks. */
export function wasDueBeforeDialects(
  { dialectsHeight }: Pick<ChainState, 'dialectsHeight'>,
  entry: Pick<Entry, 'asset' | 'blockHeight' | 'needsTrace' | 'counterparty'>,
): boolean {
  return entry.blockHeight <= (dialectsHeight ?? -1) && entry.asset.native && !isOwnValue(entry);
}
