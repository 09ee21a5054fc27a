import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex';
import { LockTimeoutError } from '../database-error';

/** Connections that transactions never get, so that readiness, sign-ins and the renewal of leases get through. */
const RESERVED_CONNECTIONS = 2;
/** With a pool this large, one transaction may wait for a lock in the database while another has it. */
const LARGE_POOL = 8;

/** Lets transactions wait for their turn before they take a connection, so that waiters never fill the pool. */
export class LockQueues {
  private readonly queues = new Map<string, { turns: SemaphoreInterface; users: number }>();
  private readonly transactions: SemaphoreInterface;

  constructor(
    private readonly poolSize: number,
    private readonly timeoutMs: number,
  ) {
    this.transactions = this.semaphore(Math.max(1, poolSize - RESERVED_CONNECTIONS));
  }

  forConnection<T>(work: () => Promise<T>): Promise<T> {
    return this.transactions.runExclusive(work);
  }

  async forLock<T>(name: string, work: () => Promise<T>): Promise<T> {
    const queue = this.queues.get(name) ?? {
      turns: this.semaphore(this.poolSize < LARGE_POOL ? 1 : 2),
      users: 0,
    };
    this.queues.set(name, queue);
    queue.users++;
    try {
      return await queue.turns.runExclusive(work);
    } finally {
      if (--queue.users === 0) this.queues.delete(name);
    }
  }

  private semaphore(size: number): SemaphoreInterface {
    return withTimeout(new Semaphore(size), this.timeoutMs, new LockTimeoutError());
  }
}
