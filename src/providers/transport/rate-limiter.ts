import type { Call, Priority } from '../call';

/** How the rate is divided among the kinds of work that want it. What one leaves goes to the others. */
const SHARES: Record<Priority, number> = { head: 12, confirming: 4, watches: 2, runs: 1 };

/** A second, and a little for requests that the network brings closer together. */
const WINDOW_MS = 1030;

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

  /** With `tight` spacing, when each call of the last window was admitted. */
  private readonly admittedAt: number[] = [];

  /** `loose` spacing leaves up to a fifth of the rate unused, as a margin. `tight` counts each second's calls instead. */
  constructor(
    public callsPerSecond: number,
    private readonly spacing: 'loose' | 'tight' = 'loose',
  ) {}

  /** Small enough that a call for the head never waits long behind a batch. */
  get maxCost(): number {
    return Math.max(1, Math.floor(this.callsPerSecond / 5));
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
    let turnAt = this.turnFor(next.cost);
    if (performance.now() >= turnAt) {
      this.spend(next.cost);
      next.admit();
      turnAt = this.freeAt;
    }
    this.timer = setTimeout(() => this.advance(), turnAt - performance.now()).unref();
  }

  /** A request waits until so many calls have left the window that it fits. */
  private turnFor(cost: number): number {
    const mayStay = Math.max(0, Math.ceil(this.callsPerSecond) - cost);
    return Math.max(this.freeAt, (this.admittedAt.at(-1 - mayStay) ?? -Infinity) + WINDOW_MS);
  }

  /** A batch is sent first and waited out afterwards, so even spacing alone could overfill a second by all of it but one. */
  private spend(cost: number): void {
    const now = performance.now();
    const margin = this.spacing === 'loose' ? this.maxCost - 1 : 0;
    this.freeAt = now + (cost * 1000) / (this.callsPerSecond - margin);
    if (this.spacing === 'loose') return;
    while ((this.admittedAt[0] ?? now) < now - WINDOW_MS) this.admittedAt.shift();
    this.admittedAt.push(...Array<number>(cost).fill(now));
  }
}
