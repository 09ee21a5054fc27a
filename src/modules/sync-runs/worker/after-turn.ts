import type { RetryPolicy } from '../../../platform/config';
import { backoffMs } from '../backoff';
import type { RequeueReason } from '../run';

interface TurnFailure {
  message: string;
  /** The chain whose provider failed. Without one, the fault is ours and the whole run waits. */
  chainId?: string;
  retryAfterMs?: number;
  /** How long other runs should pause their calls to that provider. */
  pauseMs?: number;
  /** No retry can help. */
  fatal?: boolean;
}

/** What happened in a turn, beyond what it committed. */
export class TurnReport {
  readonly failures: TurnFailure[] = [];
  /** Chains that could not be worked on, though nothing failed, and for how long. */
  readonly waits = new Map<string, { reason: 'LEASE_BUSY' | 'PROVIDER_BUSY'; ms: number }>();
  /** Why the run waits, if only a person can end the wait. */
  waitsBecause: string | undefined;
  /** The turn was cut short by a shutdown, or with this error by an outage of the database. */
  interruption: { error: string | null } | undefined;
}

/** What a run still has to do on one chain. */
export interface Backlog {
  chainId: string;
  /** Whether the run has work that is not waiting for a retry. */
  pending: boolean;
  earliestRetryAt: number | null;
  /** The end of the pause, if the provider has throttled some run. */
  pausedUntil: number | null;
}

/** Chains that this run's own failed turns are backing off from, and until when. */
export type Backoffs = Partial<Record<string, number>>;

export interface RunAtTurnEnd {
  failureAttempts: number;
  /** Whether a page was committed since the last failed turn. */
  progressed: boolean;
  /** Whether a request has come that the run has not started on. */
  requested: boolean;
  backoffs: Backoffs;
  backlog: Backlog[];
}

export type AfterTurn = { failureAttempts: number } & (
  | { kind: 'complete' }
  | { kind: 'fail'; error: string }
  | { kind: 'requeue'; reason: RequeueReason; at: number; backoffs: Backoffs }
);

export function attemptsAfterFailure({
  progressed,
  failureAttempts,
}: Pick<RunAtTurnEnd, 'progressed' | 'failureAttempts'>): number {
  return progressed ? 1 : failureAttempts + 1;
}

export function decideAfterTurn(
  run: RunAtTurnEnd,
  report: TurnReport,
  policy: RetryPolicy,
  now: number,
  random: number,
): AfterTurn {
  const [first] = report.failures;
  const failureAttempts = first ? attemptsAfterFailure(run) : run.failureAttempts;
  const fatal = report.failures.find((failure) => failure.fatal);
  if (first && (fatal || failureAttempts >= policy.maxAttempts)) {
    return { kind: 'fail', error: (fatal ?? first).message, failureAttempts };
  }

  const backoffs = { ...run.backoffs };
  let notBefore = now;
  for (const { chainId, retryAfterMs } of report.failures) {
    const until = now + (retryAfterMs ?? backoffMs(policy, failureAttempts, random));
    if (chainId === undefined) notBefore = until;
    else backoffs[chainId] = until;
  }

  const turns = run.backlog.flatMap((backlog) => nextTurn(backlog, backoffs, report, now) ?? []);
  if (run.requested && !run.backlog.some(({ pending }) => pending))
    turns.push({ at: now, reason: 'CONTINUATION' });
  const [soonest] = turns.sort((a, b) => a.at - b.at);
  if (!soonest) return { kind: 'complete', failureAttempts };

  const reason = first
    ? 'FAILURE'
    : report.interruption && soonest.at <= now
      ? 'INTERRUPTED'
      : soonest.reason;
  return { kind: 'requeue', reason, at: Math.max(soonest.at, notBefore), backoffs, failureAttempts };
}

interface NextTurn {
  at: number;
  reason: RequeueReason;
}

/** When a chain can next be worked on: after the longest of its waits. */
function nextTurn(
  backlog: Backlog,
  backoffs: Backoffs,
  report: TurnReport,
  now: number,
): NextTurn | undefined {
  if (!backlog.pending && backlog.earliestRetryAt === null) return undefined;
  const wait = report.waits.get(backlog.chainId);
  const bounds: NextTurn[] = [
    backlog.pending
      ? { at: now, reason: 'CONTINUATION' }
      : { at: Math.max(now, backlog.earliestRetryAt ?? now), reason: 'ADDRESS_RETRY' },
    { at: backoffs[backlog.chainId] ?? 0, reason: 'FAILURE' },
    { at: backlog.pausedUntil ?? 0, reason: 'PROVIDER_BUSY' },
    ...(wait ? [{ at: now + wait.ms, reason: wait.reason }] : []),
  ];
  return bounds.reduce((latest, bound) => (bound.at > latest.at ? bound : latest));
}
