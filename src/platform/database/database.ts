import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config';
import { Connection } from './connecting/connection';
import { LockQueues } from './connecting/lock-queues';
import { DatabaseUnavailableError, isDeadlock, LockTimeoutError } from './database-error';
import { DatabaseLocation } from './database-location';
import type { Sql, Transaction } from './sql';
import { Watchdog } from './connecting/watchdog';

const MAX_DEADLOCK_TRIES = 3;
/** How long a transaction that already has some locks waits for another. */
const BRIEF_WAIT_MS = 1000;

type Work<T> = (tx: Transaction) => Promise<T>;

/** The pool. Never use it inside a transaction: the embedded database has one connection, and would wait for ever. */
@Injectable()
export class Database implements Sql {
  private readonly begin: string;
  /** The embedded database has no queues: its one connection is a queue already, and never waits for a lock. */
  private readonly queues: LockQueues | undefined;
  private readonly lockTimeoutMs: number;

  constructor(
    private readonly dataSource: DataSource,
    private readonly watchdog: Watchdog,
    location: DatabaseLocation,
    config: Config,
  ) {
    const { poolSize, lockTimeoutMs } = config.database;
    this.lockTimeoutMs = lockTimeoutMs;
    // The idle timeout makes a replica that freezes inside a transaction lose its row locks before its leases end.
    // JIT is off because compiling a batch statement takes longer than running it.
    const idleMs = Math.ceil(config.worker.leaseMs * 0.8);
    this.begin = location.embedded
      ? 'BEGIN'
      : `BEGIN ISOLATION LEVEL READ COMMITTED;
         SET LOCAL idle_in_transaction_session_timeout = ${idleMs}; SET LOCAL jit = off;
         SET LOCAL lock_timeout = ${lockTimeoutMs}`;
    this.queues = location.embedded ? undefined : new LockQueues(poolSize, lockTimeoutMs);
  }

  query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.withConnection((connection) => connection.query<Row>(text, parameters));
  }

  orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    return this.withConnection((connection) => connection.orm(work));
  }

  /** Runs `work` again if it loses a deadlock, so it must leave other effects to `afterCommit`. */
  transaction<T>(work: Work<T>): Promise<T> {
    return this.queues?.forConnection(() => this.retryingDeadlocks(work)) ?? this.retryingDeadlocks(work);
  }

  /**
   * Runs a transaction that takes a lock which many may want at once. Transactions that name the same lock queue outside
   * the pool.
   */
  transactionAt<T>(lock: string, work: Work<T>): Promise<T> {
    return this.queues?.forLock(lock, () => this.transaction(work)) ?? this.transaction(work);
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
        if (!(error instanceof LockTimeoutError) || performance.now() >= deadline) throw error;
      }
    }
  }

  private async retryingDeadlocks<T>(work: Work<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.withConnection((connection) => this.runTransaction(connection, work));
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
      });
      for (const step of lastSteps) await step();
      await connection.query('COMMIT').catch((error: unknown) => {
        if (error instanceof DatabaseUnavailableError) error.mayHaveCommitted = true;
        throw error;
      });
    } catch (error) {
      // A rollback fails only on a broken connection, whose transaction the server ends by itself.
      await connection.query('ROLLBACK').catch(() => undefined);
      throw error;
    }
    for (const effect of effects) effect();
    return result;
  }

  private async withConnection<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await Connection.take(this.dataSource, this.watchdog);
    try {
      return await work(connection);
    } finally {
      await connection.release();
    }
  }
}
