import type { Ancestor, Execution, Fee, LookUpResult, TransactionRequest } from '../../providers';

export const WATCH_STATUSES = ['PENDING', 'INCLUDED', 'CONFIRMED', 'FAILED', 'REPLACED', 'EXPIRED'] as const;
export type WatchStatus = (typeof WATCH_STATUSES)[number];

/** A dispute is `SETTLED` once a majority has outvoted the other side. */
export type DisputeState = 'OPEN' | 'SETTLED';

/** The payment that a caller wants to know about. */
export interface Expectation {
  to: string;
  asset: string;
  amount: string;
  rawAmount: string;
  memo: string | null;
}

/** What the caller has said of a watch. */
export interface WatchTerms {
  reference: string | null;
  expect: Expectation | null;
  givenFrom: string | null;
  givenNonce: number | null;
  /** Sorted. */
  givenInputs: string[] | null;
  givenDeadline: number | null;
  /** The call carries no other signed order, and queues no later payment. */
  selfContained: boolean;
}

/** `isTruncated` if payments were dropped to keep it small. */
export type StoredExecution = Execution & { isTruncated?: boolean };

/** A final transaction, with what it did. */
export interface FinalTransaction {
  txHash: string;
  height: number;
  execution: StoredExecution;
}

/** Several transactions can each take some of a transaction's inputs, and any of them may make its payment. */
export interface FurtherReplacements {
  found: FinalTransaction[];
  /** The inputs that are left have not been looked at yet, or a transaction that is not final spends one. */
  isAwaited: boolean;
}

export interface WatchState {
  status: WatchStatus;
  blockHeight: number | null;
  blockHash: string | null;
  /** `sender`, `nonce` and `request` come from the signed transaction or from a node, and never from the caller. */
  sender: string | null;
  nonce: number | null;
  /** `isUnchecked` if one of several endpoints gave them, and neither another endpoint nor the caller gave the same. */
  request: (TransactionRequest & { isUnchecked?: true; relayedCall?: string; ancestors?: Ancestor[] }) | null;
  /** Those three were read from the signed transaction, so no node's word changes them. */
  isSigned: boolean;
  /** How many withdrawals the transaction is to pay. With any, it is an attempt. */
  carries: number;
  replacedBy: string | null;
  /** A replacement that is not final yet. */
  rivalHash: string | null;
  further: FurtherReplacements | null;
  /** The block that ended the watch: the transaction's, its replacement's, or one past its deadline. */
  endedHeight: number | null;
  error: string | null;
  execution: StoredExecution | null;
  fee: Fee | null;
}

/** What enough endpoints agree that the transaction, or its replacement, did. */
export interface Ending {
  execution: Execution;
  fee: Fee | null;
  reason: string | null;
}

export type Backer = 'endpoint' | 'caller' | 'nobody';

/** What one round of questions has shown about a watch. */
export interface Finding {
  result: LookUpResult;
  ending?: Ending;
  /** The watch's time to live has ended, and enough endpoints agree that the transaction is in no block. */
  mayExpire?: boolean;
  /** The endpoints also agree that the transaction's deadline has passed. The time to live need not have ended. */
  isDead?: boolean;
  /** A node has the transaction or a replacement as pending, or too few endpoints deny that. */
  isWaiting?: boolean;
  /** All endpoints were asked, and no block up to this one has the transaction or a replacement. */
  searchedTo?: number;
  /** The watch's time to live has ended while the transaction is still waiting to be mined. */
  renewsTerm?: boolean;
  /** Endpoints differ on the sender and nonce, so what one has said of them before no longer counts. */
  doubtsSender?: boolean;
  /** Who else gave the sender and nonce in `result`. Not set on a chain with one endpoint, where nothing can be checked. */
  senderBackedBy?: Backer;
}
