import { AdaptiveRange } from './adaptive-range';

it.each([
  ['at once is tried again every ninth page', 50, [0, 9, 18, 27, 36, 45, 54]],
  ['after a timeout is tried ever more seldom', 10_000, [0, 9, 26, 59]],
])('a range that is refused %s', (_name, tookMs, expected) => {
  const range = new AdaptiveRange(64, 4096);
  const triedAt: number[] = [];
  for (let page = 0; page < 60; page++) {
    if (range.size > 32) {
      triedAt.push(page);
      range.refused(range.size, tookMs);
    }
    range.answered(range.size, 0);
  }
  expect(triedAt).toEqual(expected);
});
