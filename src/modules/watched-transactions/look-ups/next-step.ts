import type { Sent } from '../../../providers';
import { furtherOnceReplaced, hasOwnDeadline, inputsLeft, isKnownReplacement } from '../outcome';
import type { Ending, Finding, FurtherReplacements, WatchState } from '../watch-state';

export interface WatchStep extends WatchState {
  /** Whether the status or the block changed, which calls for an event. */
  changed: boolean;
  /** After a reorg, or a replacement that proved false, the transaction gets its whole time to live again. */
  restartsTtl: boolean;
}

const UNMINED = { blockHeight: null, blockHash: null };
const UNENDED = {
  replacedBy: null,
  rivalHash: null,
  further: null,
  endedHeight: null,
  error: null,
  execution: null,
  fee: null,
};
const UNKNOWN_SENDER = { sender: null, nonce: null, request: null };

/** Decides what a finding means for a watch that is unfinished, or is still looked up although it has ended. */
export function nextStep(watch: WatchState, finding: Finding): WatchStep {
  const { sender, nonce, request } = watch;
  const changes = watch.further
    ? { further: furtherReplacements(watch, watch.further, finding) }
    : { ...(finding.doubtsSender && UNKNOWN_SENDER), ...changesFrom(watch, finding) };
  const next = { ...watch, ...changes, ...(watch.isSigned && { sender, nonce, request }) };
  const { ancestors } = finding.result.kind === 'absent' ? finding.result : {};
  if (ancestors && next.request) next.request = { ...next.request, ancestors };
  next.further = furtherOnceReplaced(next);
  const changed = (['status', 'blockHash', 'error'] as const).some((field) => next[field] !== watch[field]);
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
      const hasExpired = watch.status === 'EXPIRED' || (mayExpire && watch.status === 'PENDING');
      const unmined = { ...UNMINED, ...UNENDED, ...senderOf(result.sent, finding) };
      if (!hasExpired) return { ...unmined, status: 'PENDING' };
      return {
        ...unmined,
        status: 'EXPIRED',
        error: watch.error,
        ...(finding.isDead && death(watch, finding)),
      };
    }
    case 'displaced': {
      // People pay again when they read REPLACED, so wait until the other transaction is final, even past the time to live.
      if (!ending) return { ...UNMINED, ...UNENDED, status: 'PENDING', rivalHash: result.by };
      const { execution, fee } = ending;
      const ended = { replacedBy: result.by, endedHeight: result.block.height, execution, fee };
      return { ...UNMINED, ...UNENDED, ...ended, status: 'REPLACED' };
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
      const ended = { endedHeight: blockHeight, execution, fee, error: errorOf(ending) };
      return { ...mined, ...ended, status, sender, nonce, request };
    }
  }
}

/** A deadline that the caller typed may be wrong, or not apply at all, as to a transaction with a durable nonce. */
function death(watch: WatchState, { searchedTo }: Finding): Partial<WatchState> {
  return hasOwnDeadline(watch) && searchedTo !== undefined
    ? { error: 'Its deadline has passed, so it can no longer be mined.', endedHeight: searchedTo }
    : { error: 'The deadline that was given for it has passed.' };
}

function furtherReplacements(
  watch: WatchState,
  further: FurtherReplacements,
  { result, ending, isWaiting = false }: Finding,
): FurtherReplacements {
  if (result.kind === 'absent') return { ...further, isAwaited: isWaiting };
  if (result.kind !== 'displaced') return further;
  if (isKnownReplacement(watch, result.by)) return { ...further, isAwaited: false };
  if (!ending) return { ...further, isAwaited: true };
  const found = [
    ...further.found,
    { txHash: result.by, height: result.block.height, execution: ending.execution },
  ];
  return { found, isAwaited: inputsLeft({ ...watch, further: { ...further, found } }).length > 0 };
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

const LONGEST_CHECK_DELAY_MS = { unfinished: 60_000, ended: 600_000 };

/** Most transactions end within seconds. The older a watch, the less often it is worth a call. */
export function checkDelayMs(sinceLastChangeMs: number, pollIntervalMs: number, hasEnded = false): number {
  const longestMs = LONGEST_CHECK_DELAY_MS[hasEnded ? 'ended' : 'unfinished'];
  return Math.max(pollIntervalMs, Math.min(sinceLastChangeMs / 8, longestMs));
}
