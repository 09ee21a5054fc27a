import type { Asset, BlockRef } from '../domain';
import type { Call } from './call';

/** One asset at one address. */
export interface BalanceQuery {
  address: string;
  asset: Asset;
}

export interface TimedBlock extends BlockRef {
  timeMs: number;
}

/** What an address had after one block. */
export interface BalanceReading {
  /** In base units. Null if the token does not tell. */
  amount: bigint | null;
  height: number;
  timeMs: number;
}

/** Reads balances from the chain's state. Every list of readings is in the order of the queries. */
export interface BalanceReader {
  /** A read keeps the node busy for minutes, however few the queries. */
  readonly takesMinutes?: boolean;
  /** How many queries one `read` should get, if not the usual number. */
  readonly balancesAtOnce?: number;
  /** The block to read at. A family lacks this if its nodes answer only for their newest block. */
  newestBlock?(call: Call): Promise<TimedBlock>;
  read(queries: BalanceQuery[], block: TimedBlock | undefined, call: Call): Promise<BalanceReading[]>;
  /** Null unless enough endpoints still have that state, and all of those agree. */
  readPast?(
    queries: BalanceQuery[],
    height: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BalanceReading[] | null>;
}
