import fc from 'fast-check';
import { ParallelPages } from './parallel-pages';

/** Each read takes the next of `answers`: how many blocks it serves at most, its hint, and how many turns it takes. */
function provider(answers: [serves: number, nextSize: number | undefined, turns: number][]) {
  const state = { reads: 0, inFlight: 0, maxInFlight: 0 };
  const read = async (from: number, to: number) => {
    const [serves, nextSize, turns] = answers[state.reads++ % answers.length]!;
    state.maxInFlight = Math.max(state.maxInFlight, ++state.inFlight);
    for (let turn = 0; turn < turns; turn++) await Promise.resolve();
    state.inFlight--;
    return { from, to: Math.min(to, from + serves - 1), nextSize, entries: [] };
  };
  return { state, read };
}

async function all<Page>(pages: AsyncIterable<Page[]>): Promise<Page[]> {
  const list = [];
  for await (const some of pages) list.push(...some);
  return list;
}

describe('reading in parallel', () => {
  it('yields every block once and in order, whatever each read serves and however late it ends', async () => {
    const size = fc.integer({ min: 1, max: 40 });
    const answers = fc.array(fc.tuple(size, fc.option(size, { nil: undefined }), fc.nat(20)), {
      minLength: 1,
    });
    await fc.assert(
      fc.asyncProperty(answers, fc.nat(300), async (given, toBlock) => {
        const { state, read } = provider(given);
        const pages = await all(
          new ParallelPages({
            fromBlock: 1,
            toBlock,
            firstSize: 5,
            maxAtOnce: 8,
            read,
            isEnding: () => false,
          }),
        );
        expect(pages.map(({ from }) => from)).toEqual([1, ...pages.map(({ to }) => to + 1)].slice(0, -1));
        expect(pages.at(-1)?.to ?? 0).toBe(toBlock);
        if (given.some(([, nextSize]) => nextSize === undefined)) return;
        expect(state.reads).toBe(pages.length);
        expect(state.maxInFlight).toBeLessThanOrEqual(2 * 8);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('makes one page of blocks that cannot be read, however many parts they span', async () => {
    const read = (from: number, to: number) =>
      Promise.resolve(
        from <= 500
          ? { from, to: Math.min(to, 500), entries: [] }
          : { from, to, nextSize: 1000, entries: [] },
      );
    const pages = await all(
      new ParallelPages({
        fromBlock: 1,
        toBlock: 600,
        firstSize: 10,
        maxAtOnce: 8,
        read,
        isEnding: () => false,
      }),
    );
    expect(pages).toMatchObject([
      { from: 1, to: 500 },
      { from: 501, to: 600 },
    ]);
  });

  it('reads the rest of a page that came short while the pages before it are still being read', async () => {
    const { state, read } = provider([
      [10, 10, 50],
      [4, 10, 0],
      [10, 10, 0],
    ]);
    const pages = new ParallelPages({
      fromBlock: 1,
      toBlock: 20,
      firstSize: 10,
      maxAtOnce: 8,
      read,
      isEnding: () => false,
    });
    const { value } = await pages[Symbol.asyncIterator]().next();
    expect([value.map(({ to }) => to), state.reads]).toEqual([[10, 14, 20], 3]);
  });

  it('starts no more reads once one has failed', async () => {
    const { state, read } = provider([[10, 10, 50]]);
    const failing = (from: number, to: number) =>
      from === 11 ? Promise.reject(new Error('down')) : read(from, to);
    const pages = new ParallelPages({
      fromBlock: 1,
      toBlock: 10_000,
      firstSize: 10,
      maxAtOnce: 8,
      read: failing,
      isEnding: () => false,
    });
    await expect(all(pages)).rejects.toThrow('down');
    expect(state.reads).toBe(7);
  });

  it('reads as many at once as it may, and at its end wastes no read that it has started', async () => {
    const { state, read } = provider([[10, 10, 50]]);
    const pages = await all(
      new ParallelPages({
        fromBlock: 1,
        toBlock: 10_000,
        firstSize: 10,
        maxAtOnce: 8,
        read,
        isEnding: () => state.reads >= 30,
      }),
    );
    expect([state.maxInFlight, state.reads, pages.length]).toEqual([8, 30, 30]);
  });
});
