import type {
  Asset,
  AssetConfig,
  BlockRange,
  BlockRef,
  CanonicalBlock,
  Entry,
  Posting,
  Report,
} from '../domain';
import type { BalanceReader } from './balance-reader';
import type { Inspector } from './inspection';
import type { ProviderError } from './provider-error';
import type { TransactionReader } from './transactions/transaction-reader';
import type { Witnesses } from './witness/witnesses';

/** One chain's provider, as whichever of these capabilities its family has. It knows no database. */
export interface Adapter {
  /** Asks every endpoint for its head. Every followed chain has it. */
  probe?: (call: Call) => Promise<ProbeResult[]>;
  /** Whether an endpoint has failed, or has worked again, since the last probe said otherwise. */
  isProbeOutdated?: () => boolean;
  /** When the newest block was made, or null if the node does not tell. Every followed chain has it. */
  headTimeMs?: (call: Call) => Promise<number | null>;
  /** Where the family's `source` is `blocks`. */
  ranges?: RangeReader;
  /** Every followed chain has them. */
  witnesses?: Witnesses;
  /** Where the family's `source` is `reports`. */
  reports?: ReportReader;
  /** Where transactions can be watched. */
  transactions?: TransactionReader;
  /** Where a node can show what one transaction moved. */
  inspect?: Inspector;
  /** Where a node can tell what an address holds. */
  balances?: BalanceReader;
  /** Where the chain can tell a token's decimals. Null if the contract does not. */
  readDecimals?: (contract: string, call: Call) => Promise<number | null>;
  /** Where the chain can tell that a token may hide funds or take them back. A sentence for each way. */
  assetWarnings?: (assets: AssetConfig[], call: Call) => Promise<string[]>;
  /** Where only the chain can tell that an address takes no deposits. Gives those among these, each with why. */
  refusalsAmong?: (addresses: string[], call: Call) => Promise<Map<string, string>>;
}

/** The kinds of work that share a provider's rate. */
export type Priority = 'head' | 'confirming' | 'watches' | 'runs';

/** How calls to a provider are made, for one piece of work. */
export interface Call {
  signal: AbortSignal;
  /** Its turn and share under a rate limit. By default the last, `runs`. */
  priority?: Priority;
  timeoutMs?: number;
  /** For a request that takes minutes by its nature. It replaces both `timeoutMs` and the provider's timeout. */
  longTimeoutMs?: number;
}

/** For one endpoint: its head, or why it cannot be used. */
export type ProbeResult = number | ProviderError;

/** The newest block of a chain. */
export interface Tip {
  head: number;
  /** Null on a chain that cannot fork. */
  headHash: string | null;
}

export interface FinalHeights {
  /** The highest block that has the configured finality. It is no hole, and not above the tip. */
  confirmable: number;
  /** The highest block that the node calls irreversible, if it says. */
  finalized: number | null;
}

export interface RangeRequest {
  from: number;
  to: number;
  /** The tip that was just read, if the range ends there. The reader need not fetch that block again. */
  tip?: Tip;
  assets: Asset[];
  /** A block that must be on the chain that is read, or the read throws `ForkError`. */
  anchor: BlockRef | null;
  /** Whether nobody will read these blocks again, so that an empty answer needs proof. */
  lastRead: boolean;
  /** The endpoint that read these blocks at the head. Another reads them now, if one can. */
  firstReadBy?: number;
  /** An earlier read is in doubt. This endpoint is asked first, and no remembered answer is used. */
  rereadAt?: number;
  /** Only this address's entries are wanted. The page may hold others too, which may be wrongly numbered. */
  address?: string;
  /** Says which addresses are registered, so that the reader can save calls for blocks that touch none. */
  watchedAmong: (addresses: string[]) => Promise<ReadonlySet<string>>;
  /**
   * Says at once whether the address that ends at `end` of a text may be a registered one. The reader may leave out the
   * entries of an address that it has asked about, and that was refused.
   */
  mayBeWatched?: (text: string, end?: number) => boolean;
  /** Only the follower gives it. A reader keeps there what it may be unable to fetch again once the block is final. */
  decoded?: DecodedBlockStore;
}

/** A block's entries of some assets, for all parties. */
export interface DecodedBlock extends BlockRef {
  /** Null if it was not kept. The block then has to be fetched again. */
  header: { parentHash: string; timeMs: number } | null;
  /** What else the family needs of the block when it is final. Null where `header` is. */
  notes: string | null;
  entries: Entry[];
  readBy: number;
}

/** Keeps blocks under their hash and the exact set of assets, until they are confirmed. */
export interface DecodedBlockStore {
  keep(assets: Asset[], blocks: DecodedBlock[]): Promise<void>;
  /** Blocks of dead forks are among them, so go by the hash. */
  find(assets: Asset[], range: BlockRange): Promise<DecodedBlock[]>;
  /** The lowest kept height above this one. */
  nextHeight(assets: Asset[], above: number): Promise<number | null>;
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

export interface RangeReader {
  /** Whether it wants `mayBeWatched` at the head too, since each block names many thousands of strangers. */
  readonly siftsAtHead?: boolean;
  /** Turns the head lane off, where reading blocks twice costs so much that the follower might never catch up. */
  readonly readsOnce?: boolean;
  /** `scannedHeight` is how far the caller has come. It throws `BehindError` if no endpoint has come as far. */
  tip(scannedHeight: number | null, call: Call): Promise<Tip>;
  /** Every family that can fork has it. Elsewhere the tip is final. */
  finalHeights?(tip: Tip, call: Call): Promise<FinalHeights>;
  read(request: RangeRequest, call: Call): Promise<RangePage>;
  /** What the chain that holds `anchor` has at each of these heights. Every family that can fork has it. */
  blocksAt?(heights: number[], anchor: BlockRef, call: Call): Promise<CanonicalBlock[]>;
  /** Throws if the endpoints do not bear out that this block has left the chain. Every family that can fork should have it. */
  assertReplaced?(block: BlockRef, call: Call): Promise<void>;
  /** How many blocks it would now take for a page of all addresses. With it, pages should have a `nextSize`. */
  pageSize?(assets: Asset[]): number;
  /** Whether even one address's history of these assets takes whole blocks, which are too large to read many at once. */
  readsWholeBlocks?(assets: Asset[]): boolean;
}

/** Where in an address's reports to go on from. All null at the beginning. */
export interface ReportPosition {
  cursor: string | null;
  blockHeight: number | null;
  eventIndex: number | null;
}

export interface ReportPage {
  reports: Report[];
  hasMore: boolean;
  nextCursor: string | null;
  latestBlockHeight: number | null;
}

export interface ReportReader {
  fetchPage(address: string, asset: string, position: ReportPosition, call: Call): Promise<ReportPage>;
}
