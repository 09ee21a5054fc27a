import { DataSource, MigrationExecutor } from 'typeorm';
import { StartupError } from '../config';
import { takeAdvisoryLock } from './advisory-lock';
import { dataSourceOptions } from './data-source-options';
import { toDatabaseError } from './database-error';
import type { DatabaseLocation } from './database-location';

export interface MigrationStatus {
  name: string;
  applied: boolean;
}

/** Each call is one transaction under one lock, so replicas that start together take turns. */
export class Migrator {
  constructor(private readonly location: DatabaseLocation) {}

  /** Applies all pending migrations, and gives their names. */
  up(): Promise<string[]> {
    return this.exclusively(async (executor) => {
      const applied = await executor.executePendingMigrations();
      return applied.map(({ name }) => name);
    });
  }

  /** Undoes the newest migration, and gives its name. */
  down(): Promise<string | undefined> {
    return this.exclusively(async (executor) => {
      const [newest] = await executor.getExecutedMigrations();
      await executor.undoLastMigration();
      return newest?.name;
    });
  }

  status(): Promise<MigrationStatus[]> {
    return this.exclusively(async (executor) => [
      ...(await executor.getExecutedMigrations()).reverse().map(({ name }) => ({ name, applied: true })),
      ...(await executor.getPendingMigrations()).map(({ name }) => ({ name, applied: false })),
    ]);
  }

  private async exclusively<T>(work: (executor: MigrationExecutor) => Promise<T>): Promise<T> {
    const dataSource = await this.connect();
    const runner = dataSource.createQueryRunner();
    try {
      await runner.startTransaction('READ COMMITTED');
      await takeAdvisoryLock(runner, 'migrations');
      const result = await work(new MigrationExecutor(dataSource, runner));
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
      return await new DataSource(dataSourceOptions(this.location, 1)).initialize();
    } catch (error) {
      throw new StartupError(`Cannot connect to the database: ${toDatabaseError(error).message}`);
    }
  }
}
