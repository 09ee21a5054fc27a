import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` neither throws nor gives false, null or undefined. Past the deadline it throws the last failure. */
export async function until<T>(
  check: () => T | Promise<T>,
  timeoutMs = 45_000,
): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + timeoutMs;
  for (let delayMs = 15; ; delayMs = Math.min(delayMs * 1.5, 100)) {
    try {
      const value = await check();
      if (value !== false && value !== null && value !== undefined)
        return value as NonNullable<Exclude<T, false>>;
      throw new Error(`Still not true after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(delayMs);
  }
}
