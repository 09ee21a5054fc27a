import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { StartupError } from '../config';
import { takeAdvisoryLock } from './advisory-lock';
import { connectionAdvice } from './connecting/connection-advice';
import { dataSourceOptions } from './connecting/data-source-options';
import { MigratingClient } from './connecting/format-marker';
import { isDeadlock, NewerSchemaError, toDatabaseError } from './database-error';
import type { DatabaseLocation } from './database-location';
import { isOfNewerRelease } from './known-schema';
import { isReplicaRunning } from './running-replicas';
import type { Sql } from './sql';

const STOP_REPLICAS = 'Stop all replicas that run on it, and try again.';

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
      const applied = await executor.getExecutedMigrations();
      if (isOfNewerRelease(applied)) throw new StartupError(new NewerSchemaError().message);
      if (applied.length > 0 && (await executor.getPendingMigrations()).length > 0)
        await this.requireNoReplica(runner);
      const names = (await executor.executePendingMigrations()).map(({ name }) => name);
      if (names.length > 0) await this.record?.(runner, 'up', names);
      return names;
    });
  }

  /** Undoes the newest migration, and gives its name. */
  down(): Promise<string | undefined> {
    return this.exclusively(async (executor, runner) => {
      const [newest] = await executor.getExecutedMigrations();
      if (newest) await this.requireNoReplica(runner);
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

  /** The embedded database has only one process, which is this one. */
  private async requireNoReplica(runner: QueryRunner): Promise<void> {
    if (!this.location.embedded && (await isReplicaRunning(runner)))
      throw new StartupError(
        `The database was not migrated, because a replica is using it. ${STOP_REPLICAS}`,
      );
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
      if (error instanceof StartupError) throw error;
      const advice = isDeadlock(toDatabaseError(error)) ? `. ${STOP_REPLICAS}` : '';
      throw new StartupError(
        `The migration failed and changed nothing: ${(error as Error).message}${advice}`,
      );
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
