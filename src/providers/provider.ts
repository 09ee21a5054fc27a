import type { Asset } from '../modules/chains';
import type { ProviderError } from './provider-error';

/** An adapter: whichever of four capabilities its kind of chain has. It knows no database. */
export interface Provider {
  probe?: (call: Call) => Promise<ProbeResult[]>;
  ranges?: RangeReader;
  reports?: ReportReader;
  transactions?: TransactionReader;
}

export interface Call {
  signal: AbortSignal;
  /** Goes first under the chain's rate limit. */
  urgent?: boolean;
  timeoutMs?: number;
}

/** For one endpoint: its head, or why it cannot be used. */
export type ProbeResult = number | ProviderError;

export interface BlockRef {
  height: number;
  hash: string;
}

export interface Tip {
  head: number;
  /** Null on a chain that cannot fork. */
  headHash: string | null;
  /** The highest block that has the configured finality. */
  confirmable: number;
  /** The highest block that the node calls irreversible, if it says. */
  finalized: number | null;
}

export interface Memo {
  type: 'id' | 'text' | 'bytes';
  value: string;
}

/** A non-zero amount that moved on a followed chain, whoever its parties are. */
export interface Movement {
  txHash: string;
  asset: Asset;
  /** Null for coins that come from nowhere, and `to` for those that go nowhere. */
  from: string | null;
  to: string | null;
  /** The transfer's `eventIndex` for each party. */
  fromIndex: number;
  toIndex: number;
  amount: bigint;
  memo: Memo | null;
  blockHeight: number;
  blockHash: string | null;
  /** Null if the reader left it unchecked because neither party was watched. It must then not be stored. */
  blockTimeMs: number | null;
}

export interface RangeRequest {
  from: number;
  to: number;
  assets: Asset[];
  /** A block that must be on the chain that is read, or the read throws `ForkError`. */
  anchor: BlockRef | null;
  /** Whether nobody will read these blocks again, so that an empty answer needs proof. */
  lastRead: boolean;
  /** Only this address matters. The page may hold other parties' movements, wrongly numbered. */
  address?: string;
  /** The look ahead that spares calls for blocks which hold nothing of ours. */
  watchedAmong: (addresses: string[]) => Promise<ReadonlySet<string>>;
}

/** The start of a requested range: at least one block, and always whole blocks. */
export interface RangePage {
  from: number;
  to: number;
  toHash: string | null;
  /** The blocks whose headers were read, the last one among them. */
  blocks: BlockRef[];
  movements: Movement[];
}

export interface RangeReader {
  /** `scannedHeight` is how far the caller has come, to prefer an endpoint that has come as far. */
  tip(scannedHeight: number | null, call: Call): Promise<Tip>;
  read(request: RangeRequest, call: Call): Promise<RangePage>;
  /** The blocks at these heights on the chain that holds `anchor`. */
  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<BlockRef[]>;
}

export const TRANSFER_STATUSES = ['SEEN', 'CONFIRMED', 'REVERTED'] as const;
export type TransferStatus = (typeof TRANSFER_STATUSES)[number];
export const DIRECTIONS = ['INBOUND', 'OUTBOUND', 'SELF'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** What a bridge or a pushing system says of one transfer. */
export interface Report {
  txHash: string;
  eventIndex: number;
  address: string;
  asset: string;
  /** In the asset's units, exactly as it was written. */
  amount: string;
  blockHeight: number;
  blockHash: string | null;
  confirmations: number;
  direction: Direction;
  status: TransferStatus;
}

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

export interface Sender {
  from: string;
  nonce: number;
}

export interface TransactionQuery {
  txHash: string;
  sender: Sender | null;
  /** Where it was last seen. */
  block: BlockRef | null;
}

export type Sighting =
  | { kind: 'inconclusive' }
  | { kind: 'absent'; sender: Sender | null }
  | { kind: 'displaced'; by: string; final: boolean }
  | {
      kind: 'mined';
      blockHeight: number;
      blockHash: string | null;
      final: boolean;
      error: string | null;
      sender: Sender | null;
    };

export interface TransactionReader {
  /** One sighting for each query, in order. */
  lookUp(queries: TransactionQuery[], call: Call): Promise<Sighting[]>;
}
