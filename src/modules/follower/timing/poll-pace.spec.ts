import { PollPace } from './poll-pace';

const INTERVAL_MS = 2000;

/** Polls a chain whose blocks come at these times, and gives how long each waited to be noticed. */
function follow(arrivals: number[]) {
  const pace = new PollPace(INTERVAL_MS);
  const waits: number[] = [];
  let polls = 0;
  for (let now = 0; waits.length < arrivals.length; now = pace.nextPollAt, polls++) {
    while (arrivals[waits.length]! <= now) waits.push(now - arrivals[waits.length]!);
    pace.polled(now, waits.length);
  }
  return { waits, pollsForEachBlock: polls / arrivals.length };
}

function arrivalsAfter(gaps: number[]) {
  let at = 0;
  return gaps.map((gap) => (at += gap));
}

function seeded(seed: number) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

describe('the pace of polls', () => {
  it('asks a chain of 12 s blocks under three times a block, and notices each within the interval', () => {
    const random = seeded(1);
    const { waits, pollsForEachBlock } = follow(
      Array.from({ length: 2000 }, (_, slot) => 12_000 * (slot + 1) + 2000 * random()),
    );
    expect(pollsForEachBlock).toBeLessThan(3);
    expect(Math.max(...waits)).toBeLessThanOrEqual(INTERVAL_MS);
  });

  it('notices each block within the interval after missed slots', () => {
    const { waits } = follow(
      arrivalsAfter(Array.from({ length: 500 }, (_, nth) => (nth % 23 === 0 ? 24_007 : 12_007))),
    );
    expect(Math.max(...waits)).toBeLessThanOrEqual(INTERVAL_MS);
  });

  it.each([400, 2000, 5000, 12_000, 600_000])(
    'does not take blocks that come at random, %i ms apart, for steady',
    (meanMs) => {
      const random = seeded(meanMs);
      const { waits } = follow(
        arrivalsAfter(Array.from({ length: 1000 }, () => -meanMs * Math.log(random()))),
      );
      expect(waits.filter((ms) => ms > INTERVAL_MS).length).toBeLessThan(10);
    },
  );

  it('is late for one stretch when a chain speeds up', () => {
    const { waits } = follow(
      arrivalsAfter([...Array<number>(20).fill(12_000), ...Array<number>(50).fill(3000)]),
    );
    expect(Math.max(...waits)).toBeLessThan(12_000);
    expect(Math.max(...waits.slice(24))).toBeLessThanOrEqual(INTERVAL_MS);
  });

  it('waits a whole interval after a poll that failed', () => {
    const pace = new PollPace(INTERVAL_MS);
    pace.polled(0, 7);
    pace.polled(2000);
    expect(pace.nextPollAt).toBe(4000);
  });
});
