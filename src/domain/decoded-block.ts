import type { BlockRange, BlockRef } from './blocks';
import type { Asset } from './chains/chain';
import type { Entry } from './entry';

/** A block's entries of some assets, for all parties. */
export interface DecodedBlock extends BlockRef {
  /** Null if it was not kept. The block then has to be fetched again. */
  header: { parentHash: string; timeMs: number } | null;
  /** What else the family needs of the block when it is final. Null where `header` is. */
  notes: string | null;
  entries: Entry[];
  readBy: number;
}

/**
 * Where a reader keeps what it may be unable to fetch again once a block is final. Blocks are kept under their hash and
 * the exact set of assets, until they are confirmed.
 */
export interface DecodedBlockStore {
  keep(assets: Asset[], blocks: DecodedBlock[]): Promise<void>;
  /** Blocks of dead forks are among them, so go by the hash. */
  find(assets: Asset[], range: BlockRange): Promise<DecodedBlock[]>;
  /** The lowest kept height above this one. */
  nextHeight(assets: Asset[], above: number): Promise<number | null>;
}
