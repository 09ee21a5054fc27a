import type { Call, Priority } from '../call';

/** How the rate is divided among the kinds of work that want it. What one leaves goes to the others. */
const SHARES: Record<Priority, number> = { head: 12, confirming: 4, watches: 2, runs: 1 };

interface Waiter {
  cost: number;
  admit: () => void;
}

/** The requests of one priority. */
interface Line {
  waiters: Set<Waiter>;
  /** The calls that this priority has had, divided by its share. The line with the least goes next. */
  used: number;
}

/** Spaces calls evenly, and gives each priority its share. Each call in a batch counts. */
export class RateLimiter {
  private readonly lines = Object.fromEntries(
    Object.keys(SHARES).map((priority) => [priority, { waiters: new Set(), used: 0 }]),
  ) as Record<Priority, Line>;
  /** Where the line that went last stood before its turn. */
  private lastUsed = 0;
  private freeAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(public callsPerSecond: number) {}

  /** Small enough that a call for the head never waits long behind a batch. */
  get maxCost(): number {
    return Math.max(1, Math.floor(this.callsPerSecond / 5));
  }

  /** A batch is sent first and waited out afterwards. A slightly lower rate keeps every second within the limit. */
  private get msPerCall(): number {
    return 1000 / (this.callsPerSecond - (this.maxCost - 1));
  }

  admit(cost: number, { signal, priority = 'runs' }: Call): Promise<void> {
    signal.throwIfAborted();
    const line = this.lines[priority];
    // A line saves nothing up while it is idle, or it could later shut the others out.
    line.used = Math.max(line.used, this.lastUsed);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        line.waiters.delete(waiter);
        reject(signal.reason as Error);
      };
      const waiter: Waiter = {
        cost,
        admit: () => {
          line.waiters.delete(waiter);
          this.lastUsed = line.used;
          line.used += cost / SHARES[priority];
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      line.waiters.add(waiter);
      this.advance();
    });
  }

  private advance(): void {
    clearTimeout(this.timer);
    const [line] = Object.values(this.lines)
      .filter(({ waiters }) => waiters.size > 0)
      .sort((a, b) => a.used - b.used);
    const [next] = line?.waiters ?? [];
    if (!next) return;
    if (performance.now() >= this.freeAt) {
      this.freeAt = performance.now() + next.cost * this.msPerCall;
      next.admit();
    }
    this.timer = setTimeout(() => this.advance(), this.freeAt - performance.now()).unref();
  }
}
