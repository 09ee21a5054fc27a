import fc from 'fast-check';
import { readInParallel } from './read-in-parallel';

/** Each read takes the next of `answers`: how many blocks it serves at most, its hint, and how many turns it takes. */
function provider(answers: [serves: number, nextSize: number | undefined, turns: number][]) {
  const state = { reads: 0, inFlight: 0, mostInFlight: 0 };
  const read = async (from: number, to: number) => {
    const [serves, nextSize, turns] = answers[state.reads++ % answers.length]!;
    state.mostInFlight = Math.max(state.mostInFlight, ++state.inFlight);
    for (let turn = 0; turn < turns; turn++) await Promise.resolve();
    state.inFlight--;
    return { from, to: Math.min(to, from + serves - 1), nextSize };
  };
  return { state, read };
}

async function all<Page>(pages: AsyncGenerator<Page[]>): Promise<Page[]> {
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
        const pages = await all(readInParallel({ fromBlock: 1, toBlock }, 8, read, () => false));
        expect(pages.map(({ from }) => from)).toEqual([1, ...pages.map(({ to }) => to + 1)].slice(0, -1));
        expect(pages.at(-1)?.to ?? 0).toBe(toBlock);
        expect(state.reads).toBe(pages.length);
        expect(state.mostInFlight).toBeLessThanOrEqual(8);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('widens to its limit, and at its end wastes no read that it has started', async () => {
    const { state, read } = provider([[10, 10, 50]]);
    const pages = await all(
      readInParallel({ fromBlock: 1, toBlock: 10_000 }, 8, read, () => state.reads >= 30),
    );
    expect([state.mostInFlight, state.reads, pages.length]).toEqual([8, 30, 30]);
  });
});
