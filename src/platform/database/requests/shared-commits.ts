import { DatabaseUnavailableError, LockTimeoutError, RequestStoppedError } from '../database-error';
import { inLane, type Lane, outsideRequest, RequestScope } from './request-scope';

/** Bounds how long one commit keeps its lock. */
const MAX_ITEMS_PER_COMMIT = 100;

export interface SharedWrite<Locked, Item, Answer> {
  lane: Lane;
  /** How long an item may wait for a commit to take it. */
  patienceMs: number;
  /** Runs `work` in a transaction that has the lock. */
  withLock<T>(lock: string, work: (locked: Locked) => Promise<T>): Promise<T>;
  /** Gives each item's answer or refusal, in order. If this throws, each item is tried again alone. */
  write(locked: Locked, items: Item[]): Promise<(Answer | Error)[]>;
  /** Items with the same subject get separate commits, in the order of their arrival. */
  subjectOf?(item: Item): string;
}

interface Waiter<Item, Answer> {
  item: Item;
  signal: AbortSignal | undefined;
  deadline: number;
  mustGoAlone: boolean;
  settle(answer: Answer | Error): void;
}

/** Lets requests that wait for one lock share a transaction. Nobody waits for company, and nobody is answered before the commit. */
export class SharedCommits<Locked, Item, Answer> {
  private readonly queues = new Map<string, Waiter<Item, Answer>[]>();

  constructor(private readonly shared: SharedWrite<Locked, Item, Answer>) {}

  submit(lock: string, item: Item): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter<Item, Answer> = {
        item,
        signal: RequestScope.current()?.signal,
        deadline: performance.now() + this.shared.patienceMs,
        mustGoAlone: false,
        settle: (answer) => (answer instanceof Error ? reject(answer) : resolve(answer)),
      };
      const queue = this.queues.get(lock);
      if (queue) queue.push(waiter);
      else void outsideRequest(() => this.drain(lock, [waiter]));
    });
  }

  private async drain(lock: string, queue: Waiter<Item, Answer>[]): Promise<void> {
    this.queues.set(lock, queue);
    while (queue.length > 0) await this.commitNext(lock, queue);
    this.queues.delete(lock);
  }

  private async commitNext(lock: string, queue: Waiter<Item, Answer>[]): Promise<void> {
    const batch: Waiter<Item, Answer>[] = [];
    const abandoned = new AbortController();
    const abortIfAllHaveGone = (): void => {
      if (batch.every(({ signal }) => signal?.aborted)) abandoned.abort();
    };
    const fill = (): void => {
      for (const { signal } of this.move(queue, batch)) signal?.addEventListener('abort', abortIfAllHaveGone);
    };
    fill();
    if (batch.length === 0) return;

    const progress = { hasLock: false };
    try {
      const answers = await inLane(this.shared.lane, abandoned.signal, () =>
        this.shared.withLock(lock, (locked) => {
          progress.hasLock = true;
          // Takes in those who came while the lock was awaited, such as the clients of the last commit.
          if (!abandoned.signal.aborted) fill();
          return this.shared.write(
            locked,
            batch.map(({ item }) => item),
          );
        }),
      );
      batch.forEach((waiter, index) => waiter.settle(answers[index] ?? new Error('A write has no answer.')));
    } catch (error) {
      if (batch.length > 1 && progress.hasLock && mayBeOneItemsFault(error))
        queue.unshift(...batch.map((waiter) => ({ ...waiter, mustGoAlone: true })));
      else for (const waiter of batch) waiter.settle(error as Error);
    } finally {
      for (const { signal } of batch) signal?.removeEventListener('abort', abortIfAllHaveGone);
    }
  }

  /** Moves the waiters that fit into the batch, and gives them. Refuses those who have gone, or have waited too long. */
  private move(queue: Waiter<Item, Answer>[], batch: Waiter<Item, Answer>[]): Waiter<Item, Answer>[] {
    const sizeBefore = batch.length;
    const subjects = new Set(batch.map(({ item }) => this.shared.subjectOf?.(item)));
    for (const waiter of queue.splice(0)) {
      const subject = this.shared.subjectOf?.(waiter.item);
      const isFull = batch.length === MAX_ITEMS_PER_COMMIT || batch[0]?.mustGoAlone;
      if (waiter.signal?.aborted || performance.now() > waiter.deadline)
        waiter.settle(new RequestStoppedError('busy', waiter));
      else if (isFull || (subject !== undefined && subjects.has(subject))) queue.push(waiter);
      else {
        batch.push(waiter);
        subjects.add(subject);
      }
    }
    return batch.slice(sizeBefore);
  }
}

/** An outage is nobody's fault, and may hide a commit that went through. Every other failure has rolled back. */
function mayBeOneItemsFault(error: unknown): boolean {
  return (
    !(error instanceof DatabaseUnavailableError) ||
    error instanceof LockTimeoutError ||
    error instanceof RequestStoppedError
  );
}
