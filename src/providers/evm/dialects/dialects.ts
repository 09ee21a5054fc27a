import { ARBITRUM } from './arbitrum';
import { AVALANCHE } from './avalanche';
import { BNB } from './bnb';
import { CELO } from './celo';
import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';
import { GNOSIS } from './gnosis';
import { OP_STACK } from './op-stack';
import { POLYGON } from './polygon';
import { ZKSYNC } from './zksync';

export const DIALECTS = [ETHEREUM, OP_STACK, ARBITRUM, POLYGON, BNB, ZKSYNC, CELO, GNOSIS, AVALANCHE];

/** How a network with no dialect is read. */
export const NO_DIALECT: Dialect = { name: 'none', networks: [] };

/** The dialect of this chain id, or else the one that the chains file names. */
export function dialectOf({ network, dialect }: { network: string | null; dialect?: string }): Dialect {
  return (
    DIALECTS.find(({ networks }) => networks.includes(Number(network))) ??
    DIALECTS.find(({ name }) => name === dialect) ??
    NO_DIALECT
  );
}
