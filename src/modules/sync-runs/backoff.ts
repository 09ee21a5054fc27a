import type { RetryPolicy } from '../../platform/config';

/** The wait after the nth failure: doubling up to a limit, less up to a quarter. `random` is from 0 to 1. */
export function backoffMs(
  { baseDelayMs, maxDelayMs }: RetryPolicy,
  failures: number,
  random: number,
): number {
  return Math.min(baseDelayMs * 2 ** Math.max(0, failures - 1), maxDelayMs) * (1 - random / 4);
}
