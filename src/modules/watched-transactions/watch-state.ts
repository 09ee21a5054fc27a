import type { Execution, Fee, LookUpResult, Sent, TransactionRequest } from '../../providers';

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
}

export interface WatchState {
  status: WatchStatus;
  blockHeight: number | null;
  blockHash: string | null;
  /** `sender`, `nonce` and `request` come from a node, and never from the caller. */
  sender: string | null;
  nonce: number | null;
  /** `isUnchecked` if one of several endpoints gave them, and neither another endpoint nor the caller gave the same. */
  request: (TransactionRequest & { isUnchecked?: true }) | null;
  replacedBy: string | null;
  error: string | null;
  execution: Execution | null;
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
  /** The endpoints also agree that the transaction can no longer be mined. The time to live need not have ended. */
  isDead?: boolean;
  /** The watch's time to live has ended while the transaction is still waiting to be mined. */
  renewsTerm?: boolean;
  /** Endpoints differ on the sender and nonce, so what one has said of them before no longer counts. */
  doubtsSender?: boolean;
  /** Who else gave the sender and nonce in `result`. Not set on a chain with one endpoint, where nothing can be checked. */
  senderBackedBy?: Backer;
}

export interface WatchStep extends WatchState {
  /** Whether the status or the block changed, which calls for an event. */
  changed: boolean;
  /** After a reorg, or a replacement that proved false, the transaction gets its whole time to live again. */
  restartsTtl: boolean;
}

const UNMINED = { blockHeight: null, blockHash: null };
const UNENDED = { replacedBy: null, error: null, execution: null, fee: null };
const UNKNOWN_SENDER = { sender: null, nonce: null, request: null };

/** Decides what a finding means for a watch that is unfinished, or was replaced while its sender was unchecked. */
export function nextStep(watch: WatchState, finding: Finding): WatchStep {
  const next = { ...watch, ...(finding.doubtsSender && UNKNOWN_SENDER), ...changesFrom(watch, finding) };
  const changed = next.status !== watch.status || next.blockHash !== watch.blockHash;
  const restartsTtl =
    next.status === 'PENDING' && (watch.status !== 'PENDING' || finding.renewsTerm === true);
  return { ...next, changed, restartsTtl };
}

function changesFrom(watch: WatchState, finding: Finding): Partial<WatchState> {
  const { result, ending, mayExpire } = finding;
  switch (result.kind) {
    case 'inconclusive':
      return {};
    case 'absent': {
      if (watch.status === 'REPLACED' && !result.sent) return {};
      const status = mayExpire && watch.status === 'PENDING' ? 'EXPIRED' : 'PENDING';
      const error =
        status === 'EXPIRED' && finding.isDead
          ? 'Its deadline has passed, so it can no longer be mined.'
          : null;
      return { ...UNMINED, ...UNENDED, ...senderOf(result.sent, finding), status, error };
    }
    case 'displaced': {
      // People pay again when they read REPLACED, so wait until the other transaction is final, even past the time to live.
      if (!ending) return { ...UNMINED, status: 'PENDING' };
      const { execution, fee } = ending;
      return { ...UNMINED, status: 'REPLACED', replacedBy: result.by, execution, fee };
    }
    case 'mined': {
      const { blockHeight, blockHash, sent } = result;
      // Where blocks have no hash, there is no waiting for finality, and so no INCLUDED.
      if (!ending && blockHash === null) return {};
      const mined = { ...UNENDED, blockHeight, blockHash, ...senderOf(sent, finding) };
      if (!ending) return { ...mined, status: 'INCLUDED' };
      const { execution, fee } = ending;
      const { from: sender, nonce, request, failure } = execution;
      const status = failure === null ? 'CONFIRMED' : 'FAILED';
      return { ...mined, status, sender, nonce, request, execution, fee, error: errorOf(ending) };
    }
  }
}

function senderOf(sent: Sent | null, { senderBackedBy }: Finding): Partial<WatchState> {
  if (!sent) return {};
  const { from: sender, nonce, request } = sent;
  if (senderBackedBy === 'nobody') return { sender, nonce, request: { ...request, isUnchecked: true } };
  // The caller has named the sender, and not the payee.
  return { sender, nonce, request: senderBackedBy === 'caller' ? { ...request, payment: null } : request };
}

function errorOf({ execution: { failure, mayRunAgain }, reason }: Ending): string | null {
  if (failure === null) return null;
  const what = reason === null ? `${failure}.` : `${failure}: ${reason.replace(/\.?$/, '.')}`;
  return mayRunAgain ? `${what} It relayed a signed call, which can still run under another hash.` : what;
}

const LONGEST_CHECK_DELAY_MS = 60_000;

/** Most transactions end within seconds. The older a watch, the less often it is worth a call. */
export function checkDelayMs(sinceLastChangeMs: number, pollIntervalMs: number): number {
  return Math.max(pollIntervalMs, Math.min(sinceLastChangeMs / 8, LONGEST_CHECK_DELAY_MS));
}
