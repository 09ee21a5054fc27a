import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` neither throws nor gives false, null or undefined. Past the deadline it throws the last failure. */
export async function until<T>(
  check: () => T | Promise<T>,
  timeoutMs = 45_000,
  maxDelayMs = 250,
): Promise<NonNullable<Exclude<T, false>>> {
  const startedAt = Date.now();
  for (;;) {
    const checkedAt = Date.now();
    try {
      const value = await check();
      if (value !== false && value !== null && value !== undefined)
        return value as NonNullable<Exclude<T, false>>;
      throw new Error(`Still not true after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > startedAt + timeoutMs) throw error;
    }
    // Each check takes processor time from the work that it waits for, so a long wait or a costly check is repeated seldom.
    const [waitedMs, checkMs] = [Date.now() - startedAt, Date.now() - checkedAt];
    await sleep(Math.min(15 + Math.max(waitedMs / 4, checkMs * 5), maxDelayMs));
  }
}
