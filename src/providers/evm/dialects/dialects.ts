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

/**
 * How a network with no dialect is read. Most new ones are built on the OP stack or on Arbitrum, whose types and fields
 * mean nothing else elsewhere. So their rules apply wherever those show.
 */
export const NO_DIALECT: Dialect = {
  ...ARBITRUM,
  name: 'none',
  networks: [],
  types: { ...ARBITRUM.types, ...CELO.types },
  movesOfBlock: OP_STACK.movesOfBlock,
  feePaid: (receipt, terms) =>
    ARBITRUM.feePaid(receipt, terms) === null ? null : CELO.feePaid(receipt, terms),
  onlyTracesShowFees: false,
  coinMirrors: [...POLYGON.coinMirrors, ...ZKSYNC.coinMirrors],
};

/** Rootstock's wallets mix the chain id into an address's checksum (EIP-1191). */
export const OWN_CHECKSUM_NETWORKS = ['30', '31'];

/** The dialect of this chain id, or else the one that the chains file names. */
export function dialectOf({ network, dialect }: { network: string | null; dialect?: string }): Dialect {
  return (
    DIALECTS.find(({ networks }) => networks.includes(Number(network))) ??
    DIALECTS.find(({ name }) => name === dialect) ??
    NO_DIALECT
  );
}
