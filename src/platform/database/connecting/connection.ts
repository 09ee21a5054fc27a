import type { Client } from 'pg';
import { type DataSource, type EntityManager, QueryFailedError, type QueryRunner } from 'typeorm';
import { DatabaseUnavailableError, LockTimeoutError, toDatabaseError } from '../database-error';
import type { Sql } from '../sql';
import type { Watchdog } from './watchdog';

/** One connection taken from the pool, whose calls fail if the database hangs, and whose errors are `DatabaseError`s. */
export class Connection implements Sql {
  private constructor(
    private readonly runner: QueryRunner,
    private readonly client: Client,
    private readonly watchdog: Watchdog,
  ) {}

  static async take(dataSource: DataSource, watchdog: Watchdog): Promise<Connection> {
    const runner = dataSource.createQueryRunner();
    const connecting = runner.connect() as Promise<Client>;
    try {
      return new Connection(runner, await watchdog.guard(connecting), watchdog);
    } catch (error) {
      // The pool may still grant the connection after we have given up on it.
      connecting.then(() => runner.release()).catch(() => undefined);
      throw new DatabaseUnavailableError(toDatabaseError(error).message);
    }
  }

  async query<Row = never>(text: string, parameters?: unknown[]): Promise<Row[]> {
    try {
      const result = await this.watchdog.guard(this.client.query(text, parameters));
      return result.rows as Row[];
    } catch (error) {
      throw this.classify(error);
    }
  }

  async orm<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    try {
      return await this.watchdog.guard(work(this.runner.manager));
    } catch (error) {
      if (error instanceof QueryFailedError) throw this.classify(error.driverError);
      throw error instanceof DatabaseUnavailableError || this.runner.isReleased
        ? this.classify(error)
        : error;
    }
  }

  release(): Promise<void> {
    return this.runner.release();
  }

  private classify(cause: unknown): Error {
    const error = toDatabaseError(cause);
    // The connection's state is unknown, so nobody may use it again. The pool drops a client that has ended.
    if (error instanceof DatabaseUnavailableError && !(error instanceof LockTimeoutError))
      void this.client.end();
    return error;
  }
}
