import { Job } from './job';

/** Deletes what is older than its retention period, in batches small enough to keep no lock for long. */
export abstract class PruningJob extends Job {
  constructor(protected readonly retentionMs: number) {
    super(Math.min(Math.max(retentionMs / 2, 100), 10 * 60_000));
  }

  /** Gives how many rows it dealt with. A full batch is followed by another at once. */
  protected abstract prune(batchSize: number): Promise<number>;

  protected async step(): Promise<boolean> {
    const batchSize = 500;
    return (await this.prune(batchSize)) === batchSize;
  }
}
