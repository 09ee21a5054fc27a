import type { Priority } from '../call';
import { RateLimiter } from './rate-limiter';

const PRIORITIES: Priority[] = ['head', 'confirming', 'watches', 'runs'];

describe('the rate limiter', () => {
  const { signal } = new AbortController();
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it.each([1, 7, 50])('lets no more than %i calls into any second, batches included', async (limit) => {
    const limiter = new RateLimiter(limit);
    const calls: number[] = [];
    for (let each = 0; each < 40; each++) {
      const cost = 1 + (each % limiter.maxCost);
      void limiter
        .admit(cost, { signal: new AbortController().signal })
        .then(() => calls.push(...Array<number>(cost).fill(performance.now())));
    }
    await jest.advanceTimersByTimeAsync(60_000);
    expect(calls.length).toBeGreaterThanOrEqual(40);
    expect(
      Math.max(...calls.map((start) => calls.filter((at) => at >= start && at < start + 1000).length)),
    ).toBeLessThanOrEqual(limit);
  });

  it('uses more of the rate with tight spacing than the 84% of loose, and overfills no second', async () => {
    const limiter = new RateLimiter(25, 'tight');
    const calls: number[] = [];
    for (let each = 0; each < 200; each++) {
      const cost = 1 + (each % limiter.maxCost);
      void limiter
        .admit(cost, { signal: new AbortController().signal })
        .then(() => calls.push(...Array<number>(cost).fill(performance.now())));
    }
    await jest.advanceTimersByTimeAsync(20_000);
    expect(calls.length).toBeGreaterThanOrEqual(0.87 * 25 * 20);
    for (const [index, at] of calls.slice(25).entries()) expect(at - calls[index]!).toBeGreaterThan(1000);
  });

  it('serves the head first, then confirming, watches and runs', async () => {
    const limiter = new RateLimiter(1);
    const order: string[] = [];
    await limiter.admit(1, { signal });
    for (const priority of PRIORITIES.toReversed())
      void limiter.admit(1, { signal, priority }).then(() => order.push(priority));
    await jest.advanceTimersByTimeAsync(5000);
    expect(order).toEqual(PRIORITIES);
  });

  it('leaves each a share while all keep coming, however long one was alone before', async () => {
    const limiter = new RateLimiter(1);
    let turns: string[] = [];
    const keepAsking = async (priority: Priority) => {
      for (;;) await limiter.admit(1, { signal, priority }).then(() => turns.push(priority));
    };
    void keepAsking('runs');
    await jest.advanceTimersByTimeAsync(100_000);
    for (const priority of PRIORITIES.slice(0, -1)) void keepAsking(priority);
    await jest.advanceTimersByTimeAsync(20_000);
    turns = [];
    await jest.advanceTimersByTimeAsync(190_000);
    expect(PRIORITIES.map((priority) => turns.filter((each) => each === priority).length)).toEqual([
      120, 40, 20, 10,
    ]);
  });
});
