import { BatchSize } from './batch-size';

it('a batch size that is refused each time is tried ever more seldom, and at least hourly', () => {
  jest.useFakeTimers();
  const size = new BatchSize();
  const triedAt: number[] = [];
  for (let minute = 0; minute < 200; minute++) {
    jest.advanceTimersByTime(60_000);
    if (size.current === 1) continue;
    triedAt.push(minute);
    size.limit(1, 'refusal');
  }
  jest.useRealTimers();
  expect(triedAt).toEqual([0, 5, 15, 35, 75, 135, 195]);
});
