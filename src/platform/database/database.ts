import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config';
import { Connection } from './connecting/connection';
import { PoolQueues } from './connecting/pool-queues';
import { isDeadlock, LockTimeoutError, NewerSchemaError, WriteRefusedError } from './database-error';
import { DatabaseLocation } from './database-location';
import { isOfNewerRelease } from './known-schema';
import { cancelStatement } from './requests/cancel-statement';
import { RequestLimit } from './requests/request-limit';
import { outsideRequest, RequestScope } from './requests/request-scope';
import type { Sql, Transaction } from './sql';
import { Watchdog } from './connecting/watchdog';

const MAX_DEADLOCK_TRIES = 3;
/** How long a transaction that already has some locks waits for another. */
const BRIEF_WAIT_MS = 1000;

type Work<T> = (tx: Transaction) => Promise<T>;

/**
 * The pool. Never use it inside a transaction: the embedded database has one connection, and would wait for ever.
 * A call that is made in a `RequestScope` gets only that lane's connections, and is cancelled with its request.
 */
@Injectable()
export class Database implements Sql {
  /** The last write that the database refused although it works, timed by `performance.now`. */
  lastRefusal: { message: string; atMs: number } | undefined;
  /** Once this is set, every call fails with it. */
  newerSchema: NewerSchemaError | undefined;
  private readonly begin: string;
  private readonly queues: PoolQueues;
  private readonly lockTimeoutMs: number;
  private readonly requestTimeoutMs: number;
  private readonly canCancel: boolean;

  constructor(
    private readonly dataSource: DataSource,
    private readonly watchdog: Watchdog,
    location: DatabaseLocation,
    config: Config,
  ) {
    const { lockTimeoutMs, requestTimeoutMs } = config.database;
    this.lockTimeoutMs = lockTimeoutMs;
    this.requestTimeoutMs = requestTimeoutMs;
    // The idle timeout makes a replica that freezes inside a transaction lose its row locks before its leases end.
    // JIT is off because compiling a batch statement takes longer than running it.
    const idleMs = Math.ceil(config.worker.leaseMs * 0.8);
    this.begin = location.embedded
      ? 'BEGIN'
      : `BEGIN ISOLATION LEVEL READ COMMITTED;
         SET LOCAL idle_in_transaction_session_timeout = ${idleMs}; SET LOCAL jit = off;
         SET LOCAL lock_timeout = ${lockTimeoutMs}`;
    this.queues = new PoolQueues(config.database, location.embedded, watchdog);
    this.canCancel = !location.embedded;
  }

  query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.statement((connection) => connection.query<Row>(text, parameters));
  }

  orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    return this.statement((connection) => connection.orm(work));
  }

  /** Runs `work` again if it loses a deadlock, so it must leave other effects to `afterCommit`. */
  transaction<T>(work: Work<T>): Promise<T> {
    return this.transactionAt(undefined, work);
  }

  /**
   * Runs a transaction that takes a lock which many may want at once. Transactions that name the same lock queue outside
   * the pool.
   */
  transactionAt<T>(lock: string | undefined, work: Work<T>): Promise<T> {
    const request = RequestScope.current();
    return this.queues.forTransaction(request, lock, () => this.retryingDeadlocks(request, work));
  }

  /**
   * Runs a transaction that takes several such locks. If one is not free soon, the transaction starts again, so that it
   * does not block the others meanwhile. All such transactions share one queue.
   */
  async transactionAtAll<T>(locks: string[], work: Work<T>, patienceMs = this.lockTimeoutMs): Promise<T> {
    const deadline = performance.now() + patienceMs;
    for (;;) {
      try {
        return await this.transactionAt(locks.length > 1 ? 'several locks' : locks.join(), async (tx) => {
          if (locks.length > 1)
            await tx.query(`SET LOCAL lock_timeout = ${Math.min(BRIEF_WAIT_MS, this.lockTimeoutMs)}`);
          return work(tx);
        });
      } catch (error) {
        const isOver = performance.now() >= deadline || RequestScope.current()?.signal?.aborted;
        if (!(error instanceof LockTimeoutError) || isOver) throw error;
      }
    }
  }

  /** Throws if a newer release has migrated the database, and so ends all of this replica's work. */
  async requireKnownSchema(): Promise<void> {
    if (!isOfNewerRelease(await this.query('SELECT name FROM migrations'))) return;
    this.newerSchema = new NewerSchemaError();
    throw this.newerSchema;
  }

  private statement<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const request = RequestScope.current();
    return this.queues.forStatement(request, () => this.withConnection(request, work));
  }

  private async retryingDeadlocks<T>(request: RequestScope | undefined, work: Work<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        const result = await this.withConnection(request, (connection) =>
          this.runTransaction(connection, work),
        );
        request?.noteCommit();
        return result;
      } catch (error) {
        if (!isDeadlock(error) || tries === MAX_DEADLOCK_TRIES) throw error;
      }
    }
  }

  private async runTransaction<T>(connection: Connection, work: Work<T>): Promise<T> {
    const lastSteps: (() => Promise<void>)[] = [];
    const effects: (() => void)[] = [];
    let result: T;
    try {
      await connection.query(this.begin);
      result = await work({
        query: (text, parameters) => connection.query(text, parameters),
        orm: (ormWork) => connection.orm(ormWork),
        beforeCommit: (step) => lastSteps.push(step),
        afterCommit: (effect) => effects.push(effect),
        restartTimeLimit: () => connection.limit?.restart(),
      });
      for (const step of lastSteps) await step();
      await connection.commit();
    } catch (error) {
      await connection.rollBack();
      throw error;
    }
    for (const effect of effects) outsideRequest(effect);
    return result;
  }

  private async withConnection<T>(
    request: RequestScope | undefined,
    work: (connection: Connection) => Promise<T>,
  ): Promise<T> {
    if (this.newerSchema) throw this.newerSchema;
    const connection = await Connection.take(
      this.dataSource,
      this.watchdog,
      (client) =>
        request &&
        new RequestLimit(
          request,
          this.requestTimeoutMs,
          this.canCancel ? () => cancelStatement(client) : undefined,
        ),
    );
    try {
      return await work(connection);
    } catch (error) {
      if (error instanceof WriteRefusedError)
        this.lastRefusal = { message: error.message, atMs: performance.now() };
      throw error;
    } finally {
      await connection.release();
    }
  }
}
