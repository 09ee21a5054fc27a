import { Semaphore } from 'async-mutex';
import { onTimeoutOrAbort } from '../requests/request-limit';
import type { RequestScope } from '../requests/request-scope';
import type { Watchdog } from './watchdog';

/** How long work waits for a turn, and what it fails with then. */
export interface Patience {
  ms: number;
  error(request: RequestScope | undefined): Error;
  watchdog: Watchdog;
}

/** Lets a few run at once. The others wait in line, until their patience ends, their client goes or the database hangs. */
export class Turns {
  /** How many are running or waiting. */
  users = 0;
  private readonly semaphore: Semaphore;

  constructor(
    size: number,
    private readonly patience: Patience,
  ) {
    this.semaphore = new Semaphore(size);
  }

  async take<T>(request: RequestScope | undefined, work: () => Promise<T>): Promise<T> {
    const mustWait = this.semaphore.isLocked();
    // A request that has stored its change goes first, so that its client gets to hear of it.
    const acquiring = this.semaphore.acquire(1, Number(request?.hasCommitted ?? false));
    this.users++;
    try {
      if (mustWait) await this.waitFor(acquiring, request);
      return await work();
    } finally {
      this.users--;
      void acquiring.then(([, release]) => release());
    }
  }

  resizeBy(change: number): void {
    this.semaphore.setValue(this.semaphore.getValue() + change);
  }

  private async waitFor(turn: Promise<unknown>, request: RequestScope | undefined): Promise<void> {
    const { patience } = this;
    let unwatch: (() => void) | undefined;
    const givingUp = new Promise((_resolve, reject) => {
      unwatch = onTimeoutOrAbort(patience.ms, request?.signal, () => reject(patience.error(request)));
    });
    await patience.watchdog.guard(Promise.race([turn, givingUp])).finally(unwatch);
  }
}
