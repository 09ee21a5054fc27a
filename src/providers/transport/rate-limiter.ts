import type { Call } from '../adapter';

interface Waiter {
  cost: number;
  admit: () => void;
}

/** Spaces the calls to one chain evenly, urgent ones first. Each call in a batch counts. */
export class RateLimiter {
  /** Small enough that an urgent call never waits long behind a batch. */
  readonly maxCost: number;
  private readonly msPerCall: number;
  private readonly urgent = new Set<Waiter>();
  private readonly ordinary = new Set<Waiter>();
  private freeAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(callsPerSecond: number) {
    this.maxCost = Math.max(1, Math.floor(callsPerSecond / 5));
    // A batch is sent first and waited out afterwards. A slightly lower rate keeps every second within the limit.
    this.msPerCall = 1000 / (callsPerSecond - (this.maxCost - 1));
  }

  admit(cost: number, { signal, urgent }: Call): Promise<void> {
    signal.throwIfAborted();
    const line = urgent ? this.urgent : this.ordinary;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        line.delete(waiter);
        reject(signal.reason as Error);
      };
      const waiter: Waiter = {
        cost,
        admit: () => {
          line.delete(waiter);
          signal.removeEventListener('abort', leave);
          resolve();
        },
      };
      signal.addEventListener('abort', leave, { once: true });
      line.add(waiter);
      this.advance();
    });
  }

  private advance(): void {
    clearTimeout(this.timer);
    const [next] = this.urgent.size > 0 ? this.urgent : this.ordinary;
    if (!next) return;
    if (performance.now() >= this.freeAt) {
      this.freeAt = performance.now() + next.cost * this.msPerCall;
      next.admit();
    }
    this.timer = setTimeout(() => this.advance(), this.freeAt - performance.now()).unref();
  }
}
