import type { Client } from 'pg';
import { type DataSource, type EntityManager, QueryFailedError, type QueryRunner } from 'typeorm';
import {
  DatabaseUnavailableError,
  isCancellation,
  LockTimeoutError,
  NoAnswerError,
  toDatabaseError,
} from '../database-error';
import type { RequestLimit } from '../requests/request-limit';
import type { Sql } from '../sql';
import type { Watchdog } from './watchdog';

/** One connection taken from the pool, whose calls fail if the database hangs, and whose errors are `DatabaseError`s. */
export class Connection implements Sql {
  /** Set when a statement was given up on. Any other would queue behind it, and `release` cancels it. */
  private abandoned: NoAnswerError | undefined;

  private constructor(
    private readonly runner: QueryRunner,
    private readonly client: Client,
    private readonly watchdog: Watchdog,
    readonly limit: RequestLimit | undefined,
  ) {}

  static async take(
    dataSource: DataSource,
    watchdog: Watchdog,
    limitOf: (client: Client) => RequestLimit | undefined,
  ): Promise<Connection> {
    const runner = dataSource.createQueryRunner();
    const connecting = runner.connect() as Promise<Client>;
    try {
      const client = await watchdog.guard(connecting);
      return new Connection(runner, client, watchdog, limitOf(client));
    } catch (error) {
      // The pool may still grant the connection after we have given up on it.
      connecting.then(() => runner.release()).catch(() => undefined);
      throw new DatabaseUnavailableError(toDatabaseError(error).message);
    }
  }

  async query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]> {
    try {
      return (await this.run(() => this.client.query(text, parameters))).rows as Row[];
    } catch (error) {
      throw this.classify(error);
    }
  }

  async orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    try {
      return await this.run(() => work(this.runner.manager));
    } catch (error) {
      if (error instanceof QueryFailedError) throw this.classify(error.driverError);
      throw error instanceof DatabaseUnavailableError || this.runner.isReleased
        ? this.classify(error)
        : error;
    }
  }

  /** A COMMIT is never cancelled, so a request that was stopped has stored nothing. */
  async commit(): Promise<void> {
    const refusal = this.abandoned ?? this.limit?.error;
    if (refusal) throw refusal;
    await this.end('COMMIT').catch((error: unknown) => {
      if (error instanceof DatabaseUnavailableError) error.mayHaveCommitted = true;
      throw error;
    });
  }

  /** A rollback fails only on a broken connection, whose transaction the server ends by itself. */
  async rollBack(): Promise<void> {
    if (!this.abandoned) await this.end('ROLLBACK').catch(() => undefined);
  }

  async release(): Promise<void> {
    const cancelling = this.limit?.end();
    if (!cancelling && !this.abandoned) return this.runner.release();
    // A cancel may arrive late, and would hit the next user's statement, and an abandoned transaction is still open.
    // So the connection gets no next user.
    void Promise.resolve(cancelling).then(() => {
      void this.client.end();
      return this.runner.release();
    });
  }

  private run<T>(call: () => Promise<T>): Promise<T> {
    if (this.abandoned) throw this.abandoned;
    return this.watchdog.guard(this.limit ? this.limit.run(call) : call());
  }

  private async end(statement: 'COMMIT' | 'ROLLBACK'): Promise<void> {
    await this.watchdog.guard(this.client.query(statement)).catch((error: unknown) => {
      throw this.closeIfBroken(toDatabaseError(error));
    });
  }

  private classify(cause: unknown): Error {
    const error = toDatabaseError(cause);
    const stop = this.limit?.error;
    if (stop && (error === stop || isCancellation(error))) return stop;
    if (!this.limit || !(error instanceof NoAnswerError)) return this.closeIfBroken(error);
    return (this.abandoned = error);
  }

  private closeIfBroken(error: Error): Error {
    // The connection's state is unknown, so nobody may use it again. The pool drops a client that has ended.
    if (error instanceof DatabaseUnavailableError && !(error instanceof LockTimeoutError))
      void this.client.end();
    return error;
  }
}
