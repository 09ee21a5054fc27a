import { incompleteBlock, UnreadableError } from '../node/unreadable';
import { atomicMovesIn } from './avalanche-atomic';
import type { Dialect } from './dialect';
import { ETHEREUM } from './ethereum';

/** The C-Chain. Imports from the P-Chain and the X-Chain, and exports to them, are packed into a field of the block. */
export const AVALANCHE: Dialect = {
  ...ETHEREUM,
  name: 'avalanche',
  // Mainnet and Fuji.
  networks: [43_114, 43_113],

  movesOfBlock({ number, blockExtraData, extDataHash }) {
    if (!blockExtraData || blockExtraData === '0x') {
      if (extDataHash) throw incompleteBlock(number, 'imports and exports');
      return [];
    }
    const moves = atomicMovesIn(blockExtraData);
    if (moves) return moves;
    const cause = `Block ${number} cannot be read: this node gives its imports and exports in an unknown form.`;
    throw new UnreadableError(number, cause, { lacks: null, hasBlock: true });
  },

  wrappers: ['0xb31f66aa3c1e785363f0875a1b74e27b85fd66c7'],
};
