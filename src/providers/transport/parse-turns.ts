import { setImmediate, setTimeout } from 'node:timers/promises';
import { Mutex } from 'async-mutex';

const LARGE_BYTES = 2 ** 20;
/** Enough for a request's round trips to the database. */
const PAUSE_MS = 4;
const PAUSE_EVERY_MS = 20;

/** Parses large answers one at a time, with pauses between. Several in a row would keep requests waiting. */
export class ParseTurns {
  private readonly mutex = new Mutex();
  private pausedAt = 0;

  /** Parse as soon as this has resolved. */
  async wait(body: Buffer[]): Promise<void> {
    if (body.reduce((sum, { length }) => sum + length, 0) < LARGE_BYTES) return;
    await this.mutex.runExclusive(async () => {
      // The answer before this one is parsed first, and the pause must not count that time.
      await setImmediate();
      if (performance.now() - this.pausedAt < PAUSE_EVERY_MS) return;
      await setTimeout(PAUSE_MS);
      this.pausedAt = performance.now();
    });
  }
}
