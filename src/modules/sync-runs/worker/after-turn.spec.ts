import { type Backlog, decideAfterTurn, type RunAtTurnEnd, TurnReport } from './after-turn';

const POLICY = { maxAttempts: 5, baseDelayMs: 30_000, maxDelayMs: 100_000 };
const pending: Backlog = { chainId: 'a', pending: true, earliestRetryAt: null, pausedUntil: null };
const failed = { failures: [{ message: 'no', chainId: 'a' }] };

describe('the end of a turn', () => {
  it.each<[string, Partial<RunAtTurnEnd>, Partial<TurnReport>, object]>([
    ['nothing left completes the run', { backlog: [] }, {}, { kind: 'complete' }],
    [
      'a request that came meanwhile keeps it going',
      { backlog: [], requested: true },
      {},
      { reason: 'CONTINUATION', at: 0 },
    ],
    ['work left is due at once', {}, {}, { reason: 'CONTINUATION', at: 0, failureAttempts: 0 }],
    [
      'waiting addresses set the time',
      { backlog: [{ ...pending, pending: false, earliestRetryAt: 700 }] },
      {},
      { reason: 'ADDRESS_RETRY', at: 700 },
    ],
    [
      "another run's throttle is waited out for free",
      { backlog: [{ ...pending, pausedUntil: 900 }] },
      {},
      { reason: 'PROVIDER_BUSY', at: 900, failureAttempts: 0 },
    ],
    [
      'a shutdown spends nothing',
      { failureAttempts: 2 },
      { interruption: { error: null } },
      { reason: 'INTERRUPTED', at: 0, failureAttempts: 2 },
    ],
    [
      'a failure backs off',
      { failureAttempts: 1 },
      failed,
      { reason: 'FAILURE', at: 60_000, failureAttempts: 2 },
    ],
    ['the backoff has a limit', { failureAttempts: 3 }, failed, { at: 100_000 }],
    [
      'Retry-After replaces it',
      {},
      { failures: [{ message: 'no', chainId: 'a', retryAfterMs: 2000 }] },
      { at: 2000 },
    ],
    [
      'a page since the last failure starts the count again',
      { failureAttempts: 4, progressed: true },
      failed,
      { at: 30_000, failureAttempts: 1 },
    ],
    [
      'the fifth failure ends the run',
      { failureAttempts: 4 },
      failed,
      { kind: 'fail', error: 'no', failureAttempts: 5 },
    ],
    ['a fatal one ends it at once', {}, { failures: [{ message: 'no', fatal: true }] }, { kind: 'fail' }],
    [
      'other chains go on at once',
      { backlog: [pending, { ...pending, chainId: 'b' }] },
      failed,
      { at: 0, backoffs: { a: 30_000 } },
    ],
    [
      'our own fault delays all chains',
      { backlog: [pending, { ...pending, chainId: 'b' }] },
      { failures: [{ message: 'no' }] },
      { at: 30_000 },
    ],
  ])('%s', (_name, run, report, expected) => {
    const atTurnEnd = {
      failureAttempts: 0,
      progressed: false,
      requested: false,
      backoffs: {},
      backlog: [pending],
      ...run,
    };
    expect(decideAfterTurn(atTurnEnd, Object.assign(new TurnReport(), report), POLICY, 0, 0)).toMatchObject(
      expected,
    );
  });
});
