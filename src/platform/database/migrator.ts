import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { StartupError } from '../config';
import { takeAdvisoryLock } from './advisory-lock';
import { connectionAdvice } from './connecting/connection-advice';
import { dataSourceOptions } from './connecting/data-source-options';
import { MigratingClient } from './connecting/format-marker';
import { toDatabaseError } from './database-error';
import type { DatabaseLocation } from './database-location';
import type { Sql } from './sql';

interface MigrationStatus {
  name: string;
  applied: boolean;
}

/** A callback that gets the migrations that ran, inside their transaction. */
export type MigrationRecord = (
  sql: Pick<Sql, 'query'>,
  direction: 'up' | 'down',
  names: string[],
) => Promise<void>;

/** Applies and undoes migrations. Each call is one transaction under one lock, so replicas that start together take turns. */
export class Migrator {
  constructor(
    private readonly location: DatabaseLocation,
    private readonly record?: MigrationRecord,
  ) {}

  /** Applies all pending migrations, and gives their names. */
  up(): Promise<string[]> {
    return this.exclusively(async (executor, runner) => {
      const names = (await executor.executePendingMigrations()).map(({ name }) => name);
      if (names.length > 0) await this.record?.(runner, 'up', names);
      return names;
    });
  }

  /** Undoes the newest migration, and gives its name. */
  down(): Promise<string | undefined> {
    return this.exclusively(async (executor, runner) => {
      const [newest] = await executor.getExecutedMigrations();
      await executor.undoLastMigration();
      if (newest) await this.record?.(runner, 'down', [newest.name]);
      return newest?.name;
    });
  }

  status(): Promise<MigrationStatus[]> {
    return this.exclusively(async (executor) => [
      ...(await executor.getExecutedMigrations()).reverse().map(({ name }) => ({ name, applied: true })),
      ...(await executor.getPendingMigrations()).map(({ name }) => ({ name, applied: false })),
    ]);
  }

  private async exclusively<T>(
    work: (executor: MigrationExecutor, runner: QueryRunner) => Promise<T>,
  ): Promise<T> {
    const dataSource = await this.connect();
    const runner = dataSource.createQueryRunner();
    try {
      await runner.startTransaction('READ COMMITTED');
      await takeAdvisoryLock(runner, 'migrations');
      const result = await work(new MigrationExecutor(dataSource, runner), runner);
      await runner.commitTransaction();
      return result;
    } catch (error) {
      await runner.rollbackTransaction().catch(() => undefined);
      throw new StartupError(`The migration failed and changed nothing: ${(error as Error).message}`);
    } finally {
      await runner.release();
      await dataSource.destroy();
    }
  }

  private async connect(): Promise<DataSource> {
    try {
      const options = dataSourceOptions(this.location, 1);
      const extra = { ...(options.extra as object), Client: MigratingClient };
      return await new DataSource({ ...options, extra }).initialize();
    } catch (error) {
      const lines = [
        `Cannot connect to the database: ${toDatabaseError(error).message}`,
        connectionAdvice(error as Error),
      ];
      throw new StartupError(lines.filter(Boolean).join('\n'));
    }
  }
}
