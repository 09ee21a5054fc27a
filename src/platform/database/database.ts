import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Config } from '../config';
import { Connection } from './connection';
import { isDeadlock } from './database-error';
import { DatabaseLocation } from './database-location';
import type { Sql, Transaction } from './sql';
import { Watchdog } from './watchdog';

const DEADLOCK_TRIES = 3;

/** The pool. Never use it inside a transaction: the embedded database has one connection, and would wait for ever. */
@Injectable()
export class Database implements Sql {
  private readonly begin: string;

  constructor(
    private readonly dataSource: DataSource,
    private readonly watchdog: Watchdog,
    location: DatabaseLocation,
    config: Config,
  ) {
    // The idle timeout makes a replica that freezes inside a transaction lose its row locks before its leases end.
    // JIT is off because compiling a batch statement takes longer than running it.
    const idleMs = Math.ceil(config.worker.leaseMs * 0.8);
    this.begin = location.embedded
      ? 'BEGIN'
      : `BEGIN ISOLATION LEVEL READ COMMITTED;
         SET LOCAL idle_in_transaction_session_timeout = ${idleMs}; SET LOCAL jit = off`;
  }

  query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]> {
    return this.withConnection((connection) => connection.query<Row>(text, parameters));
  }

  orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    return this.withConnection((connection) => connection.orm(work));
  }

  /** Runs `work` again if it loses a deadlock, so it must leave other effects to `afterCommit`. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.withConnection((connection) => this.runTransaction(connection, work));
      } catch (error) {
        if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
      }
    }
  }

  private async runTransaction<T>(connection: Connection, work: (tx: Transaction) => Promise<T>): Promise<T> {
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
      await connection.query('COMMIT');
    } catch (error) {
      // This fails only on a broken connection, whose transaction the server ends by itself.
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
