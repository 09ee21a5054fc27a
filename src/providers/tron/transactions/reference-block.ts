import type { Call } from '../../call';
import type { TronNode } from '../node/tron-node';

export const BLOCK_MS = 3000;
/** A transaction names one of this many newest blocks. */
const HEIGHTS = 2 ** 16;
const SOLID_MAX_AGE_MS = 60_000;

/** The recent block that a transaction names, which ties it to one network. */
export interface ReferenceBlock {
  /** The last 16 bits of its height. */
  heightBits: number;
  /** Bytes 8 to 15 of its id. */
  hashPart: string;
  /** The transaction's. */
  expiration: number;
}

/** True only on proof, so never because the node lags. */
export async function isOfAnotherChain(
  node: TronNode,
  { heightBits, hashPart, expiration }: ReferenceBlock,
  call: Call,
): Promise<boolean> {
  const solid = await node.solid(call, SOLID_MAX_AGE_MS);
  // An expired transaction may have been mined long ago, when the same bits named another height.
  if (expiration <= solid.timeMs) return false;
  const blocksBack = (solid.height + HEIGHTS - heightBits) % HEIGHTS;
  // The bits may name a block that is not solidified yet. Such a block is older than the expiration.
  if (solid.timeMs + (HEIGHTS - blocksBack) * BLOCK_MS <= expiration) return false;
  if (blocksBack > solid.height) return true;
  const block = await node.headers.find(solid.height - blocksBack, call, 'walletsolidity');
  return block !== undefined && block.hash.slice(16, 32) !== hashPart;
}
