import { PausedError, ProviderError } from '../provider-error';
import { statusFailure } from './http-answer';
import { Pace } from './pace';

const throttle = (retryAfterMs?: number) => new ProviderError('throttled', 'Too fast.', retryAfterMs);

describe("an endpoint's pace", () => {
  const call = { signal: new AbortController().signal };
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('makes nothing wait before a throttle, nor after a lone one that names no wait', async () => {
    const pace = new Pace();
    await Promise.all([pace.admit(1000, call), pace.admit(1000, call)]);
    pace.throttled(throttle(), 1, performance.now());
    await Promise.all([pace.admit(1000, call), pace.admit(1000, call)]);
    expect(pace.maxCost).toBe(Infinity);
  });

  it('admits nothing during a wait that was asked for, is slower afterwards, and recovers', async () => {
    const pace = new Pace();
    pace.passed(200, performance.now());
    for (let refused = 0; refused < 10; refused++) pace.throttled(throttle(1000), 1, performance.now());
    await expect(pace.admit(1, call)).rejects.toBeInstanceOf(PausedError);
    const batchSizes = [1000, 10_000, 20_000].map((ms) => (jest.advanceTimersByTime(ms), pace.maxCost));
    expect(batchSizes).toEqual([30, 60, Infinity]);
  });

  it.each([3, 25, 300])('finds most of a limit of %i calls a second', async (limit) => {
    const pace = new Pace();
    const passedAt: number[] = [];
    const end = performance.now() + 60_000;
    const callUntilEnd = async () => {
      while (performance.now() < end) {
        const cost = Math.min(50, pace.maxCost);
        if (
          await pace.admit(cost, call).then(
            () => true,
            () => false,
          )
        ) {
          const now = performance.now();
          if (passedAt.filter((at) => at > now - 1000).length + cost > limit) {
            pace.throttled(throttle(1000), cost, now);
          } else {
            pace.passed(cost, now);
            passedAt.push(...Array<number>(cost).fill(now));
          }
        }
        await new Promise((resolve) => setTimeout(resolve, 80));
      }
    };
    void callUntilEnd();
    await jest.advanceTimersByTimeAsync(60_000);
    expect(passedAt.length / 60).toBeGreaterThan(limit * 0.6);
  });
});

describe('a provider that suspends a key for 30 s when it calls too fast', () => {
  const call = { signal: new AbortController().signal };
  const MINUTE_MS = 60_000;
  const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  class Provider {
    limit = 15;
    suspensions = 0;
    passes = 0;
    private second = { start: -Infinity, calls: 0 };
    private suspendedUntil = -Infinity;

    constructor(private readonly namesWait = true) {}

    /** Five callers for each pace, which is one replica's, call for this long. Gives the calls that passed a second. */
    async serve(paces: Pace[], ms: number): Promise<number> {
      const [end, before] = [performance.now() + ms, this.passes];
      const keepCalling = async (pace: Pace) => {
        while (performance.now() < end) await this.answer(pace).catch(() => sleep(1000));
      };
      for (const pace of paces) for (let caller = 0; caller < 5; caller++) void keepCalling(pace);
      await jest.advanceTimersByTimeAsync(ms + 2000);
      return (this.passes - before) / (ms / 1000);
    }

    private async answer(pace: Pace): Promise<void> {
      await pace.admit(1, call);
      const sentAt = performance.now();
      if (sentAt - this.second.start >= 1000) this.second = { start: sentAt, calls: 0 };
      if (sentAt >= this.suspendedUntil && ++this.second.calls > this.limit) {
        this.suspendedUntil = sentAt + 30_000;
        this.suspensions++;
      }
      const leftMs = this.suspendedUntil - sentAt;
      // A refusal overtakes the answers that were asked for before it.
      await sleep(leftMs > 0 ? 20 : 100);
      if (leftMs <= 0) {
        this.passes++;
        pace.passed(1, sentAt);
        return;
      }
      const error = throttle(this.namesWait ? leftMs : undefined);
      pace.throttled(error, 1, sentAt);
      throw error;
    }
  }

  it.each([
    ['names the wait', true],
    ['names no wait', false],
  ])('does so once in five busy minutes if it %s', async (_name, namesWait) => {
    const provider = new Provider(namesWait);
    const perSecond = await provider.serve([new Pace()], 5 * MINUTE_MS);
    expect(provider.suspensions).toBe(1);
    expect(perSecond).toBeGreaterThan(7.5);
  });

  it('does so twice if two replicas share the key', async () => {
    const provider = new Provider();
    await provider.serve([new Pace(), new Pace()], 3 * MINUTE_MS);
    expect(provider.suspensions).toBe(2);
  });

  it('is tried again after half an hour, and then after two, when a larger plan is found', async () => {
    const [provider, pace] = [new Provider(), new Pace()];
    const suspensionsAfter = async (idleMinutes: number) => {
      jest.advanceTimersByTime(idleMinutes * MINUTE_MS);
      await provider.serve([pace], 40_000);
      return provider.suspensions;
    };
    const counts = [];
    for (const idleMinutes of [0, 25, 5, 110]) counts.push(await suspensionsAfter(idleMinutes));
    expect(counts).toEqual([1, 1, 2, 2]);

    provider.limit = 100;
    jest.advanceTimersByTime(10 * MINUTE_MS);
    expect(await provider.serve([pace], 2000)).toBe(50);
  });

  it.each([
    ['that another caller has earned', 1, 30_000],
    ['so long that the plan must be used up', 20, 10 * MINUTE_MS],
  ])('teaches nothing with a suspension %s', (_name, calls, waitMs) => {
    const pace = new Pace();
    pace.passed(calls, performance.now());
    pace.throttled(throttle(waitMs), 1, performance.now());
    jest.advanceTimersByTime(waitMs + 30_000);
    expect(pace.maxCost).toBe(Infinity);
  });

  it('is not confused with one that is down for two minutes, and says so', () => {
    const pace = new Pace();
    pace.passed(20, performance.now());
    const down = statusFailure({ status: 503, retryAfterMs: 2 * MINUTE_MS, bytes: Buffer.alloc(0) });
    pace.throttled(down!, 1, performance.now());
    jest.advanceTimersByTime(3 * MINUTE_MS);
    expect(pace.maxCost).toBe(Infinity);
  });
});
