import type { BlockRef } from '../../domain';

export const NETWORK_NAMES = ['mainnet', 'testnet4', 'signet', 'regtest'] as const;
export type NetworkName = (typeof NETWORK_NAMES)[number];

export interface Network {
  genesisHash: string;
  /** A later block, where other coins split off and so share the genesis block. */
  checkpoint?: BlockRef;
  /** What the network's bech32 addresses start with. */
  prefix: string;
  /** The first byte of the network's base58 addresses. */
  versions: { keyHash: number; scriptHash: number };
}

const TEST_VERSIONS = { keyHash: 111, scriptHash: 196 };

export const NETWORKS: Record<NetworkName, Network> = {
  mainnet: {
    genesisHash: '000000000019d6689c085ae165831e934ff763ae46a2a6c172b3f1b60a8ce26f',
    checkpoint: { height: 739_990, hash: '000000000000000000056aa302bd92a1da4d6c996eee77ee790490c2d50c626e' },
    prefix: 'bc',
    versions: { keyHash: 0, scriptHash: 5 },
  },
  testnet4: {
    genesisHash: '00000000da84f2bafbbc53dee25a72ae507ff4914b867c565be350b0da8bf043',
    prefix: 'tb',
    versions: TEST_VERSIONS,
  },
  signet: {
    genesisHash: '00000008819873e925422c1ff0f99f7cc9bbb232af63a077a480a3633bee1ef6',
    prefix: 'tb',
    versions: TEST_VERSIONS,
  },
  regtest: {
    genesisHash: '0f9188f13cb7b2c71f2a335e3a4fc328bf5beb436012afca590b1a11466e2206',
    prefix: 'bcrt',
    versions: TEST_VERSIONS,
  },
};
