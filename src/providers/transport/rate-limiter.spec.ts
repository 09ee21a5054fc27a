import { RateLimiter } from './rate-limiter';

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

  it('lets urgent calls pass the line', async () => {
    const limiter = new RateLimiter(1);
    const order: string[] = [];
    for (const name of ['first', 'second', 'urgent'])
      void limiter.admit(1, { signal, urgent: name === 'urgent' }).then(() => order.push(name));
    await jest.advanceTimersByTimeAsync(3000);
    expect(order).toEqual(['first', 'urgent', 'second']);
  });

  it('leaves a share to other calls while urgent ones keep coming', async () => {
    const limiter = new RateLimiter(1);
    const order: boolean[] = [];
    for (const urgent of [true, false, true, true, true, true])
      void limiter.admit(1, { signal, urgent }).then(() => order.push(urgent));
    await jest.advanceTimersByTimeAsync(6000);
    expect(order.indexOf(false)).toBe(4);
  });
});
