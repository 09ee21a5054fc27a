import { PausedError, ProviderError } from '../provider-error';
import { Pace } from './pace';

const throttle = (retryAfterMs?: number) => new ProviderError('throttled', 'Too fast.', retryAfterMs);

describe("an endpoint's pace", () => {
  const call = { signal: new AbortController().signal };
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('makes nothing wait before a throttle, nor after a lone one that names no wait', async () => {
    const pace = new Pace();
    await Promise.all([pace.admit(1000, call), pace.admit(1000, call)]);
    pace.throttled(throttle());
    await Promise.all([pace.admit(1000, call), pace.admit(1000, call)]);
    expect(pace.maxCost).toBe(Infinity);
  });

  it('admits nothing during a wait that was asked for, is slower afterwards, and recovers', async () => {
    const pace = new Pace();
    pace.passed(200);
    for (let refused = 0; refused < 10; refused++) pace.throttled(throttle(1000));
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
            pace.throttled(throttle(1000));
          } else {
            pace.passed(cost);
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
