import type { Config } from '../../config';
import { LockTimeoutError, NoAnswerError, RequestStoppedError } from '../database-error';
import type { RequestScope } from '../requests/request-scope';
import { type Patience, Turns } from './turns';
import type { Watchdog } from './watchdog';

/** Connections that no transaction and no general request gets, so that readiness, credentials and leases get through. */
const RESERVED_CONNECTIONS = 2;
/** A smaller pool has room for only one connection of requests, beside one for everything else. */
const SMALL_POOL = 4;
/** With a pool this large, one transaction may wait for a lock in the database while another has it. */
const LARGE_POOL = 8;
const NARROWED_FOR_MS = 5 * 60_000;

type Work<T> = () => Promise<T>;

/** Lets work wait for its turn before it takes a connection, so that neither waiters nor requests ever fill the pool. */
export class PoolQueues {
  private readonly poolSize: number;
  private readonly lockPatience: Patience;
  private readonly locks = new Map<string, Turns>();
  private readonly unreserved: Turns;
  private readonly general: Turns;
  private readonly credentials: Turns;
  private generalSize: number;
  private refusalsByPooler = 0;

  /** The embedded database has one connection, and so never waits for a lock. Only its requests queue here. */
  constructor(
    { poolSize, lockTimeoutMs, requestTimeoutMs }: Config['database'],
    private readonly embedded: boolean,
    watchdog: Watchdog,
  ) {
    this.poolSize = embedded ? 1 : poolSize;
    this.lockPatience = { ms: lockTimeoutMs, error: () => new LockTimeoutError(), watchdog };
    const patience: Patience = {
      ms: requestTimeoutMs,
      error: (request) => new RequestStoppedError('busy', request),
      watchdog,
    };
    this.unreserved = new Turns(Math.max(1, poolSize - RESERVED_CONNECTIONS), this.lockPatience);
    // Requests get half of the pool, and one connection of that half is for checking credentials.
    this.generalSize = Math.max(1, Math.floor(this.poolSize / 2) - 1);
    this.general = new Turns(this.generalSize, patience);
    this.credentials = this.poolSize < SMALL_POOL ? this.general : new Turns(1, patience);
  }

  forStatement<T>(request: RequestScope | undefined, work: Work<T>): Promise<T> {
    if (request?.lane === 'credentials') return this.credentials.take(request, work);
    if (request?.lane !== 'general') return work();
    return this.inGeneralLane(request, () => this.unreservedTurn(request, work));
  }

  /**
   * General requests get to a lock one at a time, so a deposit never waits behind a line of them. The one in front takes
   * its turn at the lock only when it has a connection to use.
   */
  forTransaction<T>(request: RequestScope | undefined, lock: string | undefined, work: Work<T>): Promise<T> {
    const turnsAtLock = this.poolSize < LARGE_POOL ? 1 : 2;
    const atLock: Work<T> = () =>
      this.namedTurn(lock, turnsAtLock, request, () => this.unreservedTurn(request, work));
    if (request?.lane !== 'general') return atLock();
    const line = lock === undefined ? undefined : `requests for ${lock}`;
    return this.namedTurn(line, 1, request, () => this.inGeneralLane(request, atLock));
  }

  private inGeneralLane<T>(request: RequestScope, work: Work<T>): Promise<T> {
    return this.general.take(request, () =>
      work().catch((error: unknown) => {
        if (error instanceof NoAnswerError && error.isPoolerFull) this.narrowGeneralLane();
        throw error;
      }),
    );
  }

  /** A pooler may have fewer connections than we do. Each time that requests fill it, their lane is halved for a while. */
  private narrowGeneralLane(): void {
    if (this.refusalsByPooler++ % 2 === 1 || this.generalSize === 1) return;
    const resizeBy = (change: number): void => {
      this.generalSize += change;
      this.general.resizeBy(change);
    };
    resizeBy(-1);
    setTimeout(resizeBy, NARROWED_FOR_MS, 1).unref();
  }

  private unreservedTurn<T>(request: RequestScope | undefined, work: Work<T>): Promise<T> {
    // A small pool has one such turn, which a request must not keep from deposits.
    const isExempt = this.embedded || (this.poolSize < SMALL_POOL && request?.lane === 'general');
    return isExempt ? work() : this.unreserved.take(request, work);
  }

  private async namedTurn<T>(
    name: string | undefined,
    size: number,
    request: RequestScope | undefined,
    work: Work<T>,
  ): Promise<T> {
    if (name === undefined || this.embedded) return work();
    const turns = this.locks.get(name) ?? new Turns(size, this.lockPatience);
    this.locks.set(name, turns);
    try {
      return await turns.take(request, work);
    } finally {
      if (turns.users === 0 && this.locks.get(name) === turns) this.locks.delete(name);
    }
  }
}
