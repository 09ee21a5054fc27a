/**
 * The wait after a delivery's nth failed try, or null if that was its last.
 * Jitter only lengthens it, and Retry-After is never undercut. `random` is from 0 to 1.
 */
export function retryDelayMs(
  scheduleMs: number[],
  failedTries: number,
  retryAfterMs: number | undefined,
  random: number,
): number | null {
  const scheduled = scheduleMs[failedTries - 1];
  return scheduled === undefined ? null : Math.max(scheduled * (1 + random / 10), retryAfterMs ?? 0);
}
