import type { AssetConfig, FamilyTraits } from '../domain';
import type { BalanceReader } from './balance-reader';
import type { Call } from './call';
import type { BalanceChecker } from './checking/balance-checker';
import type { Checkers } from './checking/checkers';
import type { Inspector } from './inspection';
import type { ForkReader, RangeReader } from './range-reader';
import type { ReportReader } from './reported/report-reader';
import type { TransactionReader } from './transactions/transaction-reader';
import type { ProbeResult } from './transport/pool/endpoint-pool';
import type { Head } from './transport/pool/head-check';
import type { LastCall } from './transport/pool/member';

/** One chain's provider. An adapter knows no database. */
export type Adapter = FollowedAdapter | ReportedAdapter | PushedAdapter;

/** For a chain whose blocks we read. */
export interface FollowedAdapter {
  source: 'blocks';
  /** Asks every endpoint for its head. */
  probe: (call: Call) => Promise<ProbeResult[]>;
  /** Whether an endpoint has failed, or has worked again, since the last probe said otherwise. */
  isProbeOutdated: () => boolean;
  /** What probes and work have last shown of each endpoint. Makes no call. */
  lastCalls: () => LastCall[];
  /** The height and time of one node's newest block. */
  head: (call: Call) => Promise<Head>;
  ranges: RangeReader;
  /** Null on a chain that cannot fork, whose tip is final. */
  forks: ForkReader | null;
  checkers: Checkers;
  /** Where a coin that arrives otherwise than as a transaction's own value must show in its address's balance. */
  balanceChecker?: BalanceChecker;
  transactions: TransactionReader;
  inspect: Inspector;
  balances: BalanceReader;
  /** Sends this many cheap calls together. Gives the most that went in one batch, or undefined if the protocol has none. */
  tryBatch: (calls: number, call: Call) => Promise<number | undefined>;
  /** Where the chain can tell a token's decimals. Null if the contract does not. */
  readDecimals?: (contract: string, call: Call) => Promise<number | null>;
  /** What an operator should know of these tokens, such as that one may hide funds or take them back. A sentence each. */
  assetWarnings?: (assets: AssetConfig[], call: Call) => Promise<string[]>;
  /** Where only the chain can tell that an address takes no deposits. Gives each such address with the reason. */
  refusalsAmong?: (addresses: string[], call: Call) => Promise<Map<string, string>>;
}

export type ForkingAdapter = FollowedAdapter & { forks: ForkReader };
export type ForklessAdapter = FollowedAdapter & { forks: null };

/** For a chain whose reports we fetch. */
export interface ReportedAdapter {
  source: 'reports';
  reports: ReportReader;
  lastCalls: () => LastCall[];
}

/** For a chain whose reports are posted to us, so that there is nobody to call. */
export interface PushedAdapter {
  source: 'pushed';
}

/** The traits that go with a kind of adapter. With `canFork`, a followed family does not compile without `forks`. */
export type TraitsOf<A extends Adapter> = FamilyTraits &
  Pick<A, 'source'> &
  (A extends ForkingAdapter ? { canFork: true } : A extends ForklessAdapter ? { canFork: false } : unknown);
