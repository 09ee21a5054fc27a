import type { Asset, BlockRef, CanonicalBlock } from '../domain';
import type { Call } from './call';
import type { RangePage, RangeRequest, Tip } from './range-request';

export interface RangeReader {
  /** Whether the reader wants `mayBeRegistered` at the head too, since each block names many thousands of addresses. */
  readonly filtersAtHead?: boolean;
  /** `scannedHeight` is how far the caller has come. Throws `BehindError` if no endpoint has come as far. */
  tip(scannedHeight: number | null, call: Call): Promise<Tip>;
  read(request: RangeRequest, call: Call): Promise<RangePage>;
  /** Whether even one address's history of these assets takes whole blocks, which are too large to read many at once. */
  readsWholeBlocks(assets: Asset[]): boolean;
  /** How many blocks the reader would now take for a page of all addresses. Its pages should then have a `nextSize`. */
  pageSize?(assets: Asset[]): number;
}

export interface FinalHeights {
  /** The highest block that has the configured finality. Never a hole, and never above the tip. */
  confirmable: number;
  /** The highest block that the node calls irreversible, if it says. */
  finalized: number | null;
}

/** What a followed chain must offer if its blocks can be replaced. */
export interface ForkReader {
  finalHeights(tip: Tip, call: Call): Promise<FinalHeights>;
  /** What the chain that has `anchor` has at each of these heights. */
  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<CanonicalBlock[]>;
  /** Throws unless the endpoints agree that this block has left the chain. Runs before confirmed money is reverted. */
  assertReplaced(block: BlockRef, call: Call): Promise<void>;
}
