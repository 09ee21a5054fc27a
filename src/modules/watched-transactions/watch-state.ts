import type { LookUpResult } from '../../providers';

export const WATCH_STATUSES = ['PENDING', 'INCLUDED', 'CONFIRMED', 'FAILED', 'REPLACED', 'EXPIRED'] as const;
export type WatchStatus = (typeof WATCH_STATUSES)[number];

export interface WatchState {
  status: WatchStatus;
  blockHeight: number | null;
  blockHash: string | null;
  from: string | null;
  nonce: number | null;
  replacedBy: string | null;
  error: string | null;
}

export interface WatchStep extends WatchState {
  /** Whether it is news: another status, or another block. */
  changed: boolean;
  /** After a reorg, the transaction gets its whole time to live again. */
  restartsTtl: boolean;
}

/** Decides what a look-up means for an unfinished watch. `overdue` says that its time to live had ended when the look-up began. */
export function nextStep(watch: WatchState, result: LookUpResult, overdue: boolean): WatchStep {
  const next = { ...watch, ...changesFrom(watch, result, overdue) };
  const changed = next.status !== watch.status || next.blockHash !== watch.blockHash;
  return { ...next, changed, restartsTtl: watch.status === 'INCLUDED' && next.status === 'PENDING' };
}

function changesFrom(watch: WatchState, result: LookUpResult, overdue: boolean): Partial<WatchState> {
  const unmined = { blockHeight: null, blockHash: null };
  switch (result.kind) {
    case 'inconclusive':
      return {};
    case 'absent':
      return {
        ...unmined,
        ...result.sender,
        status: overdue && watch.status === 'PENDING' ? 'EXPIRED' : 'PENDING',
      };
    case 'displaced':
      // People pay again when they read REPLACED, so wait until the other transaction is final, even past the time to live.
      return result.final
        ? { ...unmined, status: 'REPLACED', replacedBy: result.by }
        : { ...unmined, status: 'PENDING' };
    case 'mined': {
      const { blockHeight, blockHash, final, error, sender } = result;
      const ending = error === null ? { status: 'CONFIRMED' as const } : { status: 'FAILED' as const, error };
      return { blockHeight, blockHash, ...sender, ...(final ? ending : { status: 'INCLUDED' }) };
    }
  }
}

const LONGEST_CHECK_DELAY_MS = 60_000;

/** Most transactions end within seconds. The older a watch, the less often it is worth a call. */
export function checkDelayMs(sinceLastChangeMs: number, pollIntervalMs: number): number {
  return Math.max(pollIntervalMs, Math.min(sinceLastChangeMs / 8, LONGEST_CHECK_DELAY_MS));
}
