import type { Call } from '../adapter';

interface Waiter {
  cost: number;
  admit: () => void;
}

/** At a low rate urgent calls never run out, and the others would wait for ever. */
const URGENT_IN_A_ROW = 3;

/** Spaces calls evenly, urgent ones first. Each call in a batch counts. */
export class RateLimiter {
  private readonly urgent = new Set<Waiter>();
  private readonly ordinary = new Set<Waiter>();
  private urgentInARow = 0;
  private freeAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(public callsPerSecond: number) {}

  /** Small enough that an urgent call never waits long behind a batch. */
  get maxCost(): number {
    return Math.max(1, Math.floor(this.callsPerSecond / 5));
  }

  /** A batch is sent first and waited out afterwards. A slightly lower rate keeps every second within the limit. */
  private get msPerCall(): number {
    return 1000 / (this.callsPerSecond - (this.maxCost - 1));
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
    const isContested = this.urgent.size > 0 && this.ordinary.size > 0;
    const isUrgent = isContested ? this.urgentInARow < URGENT_IN_A_ROW : this.urgent.size > 0;
    const [next] = isUrgent ? this.urgent : this.ordinary;
    if (!next) return;
    if (performance.now() >= this.freeAt) {
      this.freeAt = performance.now() + next.cost * this.msPerCall;
      this.urgentInARow = isContested && isUrgent ? this.urgentInARow + 1 : 0;
      next.admit();
    }
    this.timer = setTimeout(() => this.advance(), this.freeAt - performance.now()).unref();
  }
}
