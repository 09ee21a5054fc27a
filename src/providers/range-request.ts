import type {
  Asset,
  BlockRange,
  BlockRef,
  DecodedBlock,
  Entry,
  MayBeRegistered,
  Posting,
  ReadPurpose,
} from '../domain';

/** The newest block of a chain. */
export interface Tip {
  head: number;
  /** Null on a chain that cannot fork. */
  headHash: string | null;
}

export interface RangeRequest {
  from: number;
  to: number;
  /** The tip that was just read, if the range ends there. The reader need not fetch that block again. */
  tip?: Tip;
  assets: Asset[];
  /** A block that must be on the chain that is read, or the read throws `ForkError`. */
  anchor: BlockRef | null;
  purpose: ReadPurpose;
  /** Only this address's entries are wanted. The page may have others too, which may be wrongly numbered. */
  address?: string;
  /** Says which addresses are registered, so that the reader can save calls for blocks that touch none. */
  registeredAmong: (addresses: string[]) => Promise<ReadonlySet<string>>;
  /** The reader may leave out the entries of an address that it has asked about, and that was refused. */
  mayBeRegistered?: MayBeRegistered;
}

/** A request for all that these final blocks moved, as if every address were registered. Nothing of it is stored. */
export function inspectionOf(
  from: number,
  to: number,
  assets: Asset[],
  anchor: BlockRef | null,
): RangeRequest {
  const registeredAmong = (addresses: string[]): Promise<Set<string>> => Promise.resolve(new Set(addresses));
  return { from, to, assets, anchor, purpose: { kind: 'inspection', isFinal: true }, registeredAmong };
}

/**
 * The first part of a requested range: at least one height, and never part of a block. Heights may have no block.
 * On a chain that can fork, it ends on a block or at the end of the request.
 */
export interface RangePage {
  from: number;
  to: number;
  toHash: string | null;
  /** The blocks whose headers were read, the last one among them. */
  blocks: BlockRef[];
  entries: Entry[];
  /** Fees and wraps. Only a last read has them. */
  postings?: Posting[];
  /** All that the coin did in each block, which spares a check of balances from reading the block again. */
  decoded?: DecodedBlock[];
  /** What no endpoint could serve. The page lacks those entries, and is complete otherwise. */
  gaps?: PageGap[];
  /** The number of the endpoint that gave it. */
  readBy?: number;
  /** How many blocks the reader would take for its next page. With it, several pages are read at once. */
  nextSize?: number;
}

/** Blocks of a page that cannot be read for one asset. They are recorded, and tried again later. */
export interface PageGap extends BlockRange {
  assetId: number;
  /** In our own words, and such that an operator can act on it. */
  reason: string;
}
