import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { PruningJob } from '../../../platform/jobs';
import { GaugeAges, GaugeJob } from '../../../platform/metrics';
import { SyncRunsRepository } from '../store/sync-runs.repository';
import { RunMetrics } from '../sync-runs.metrics';

/** How long an automatic run that succeeded is kept. */
const ROUTINE_RETENTION_MS = 10 * 60_000;

@Injectable()
export class RunPruningJob extends PruningJob {
  constructor(
    private readonly db: Database,
    private readonly runs: SyncRunsRepository,
    config: Config,
  ) {
    super(config.runs.retentionMs);
  }

  protected prune(batchSize: number): Promise<number> {
    return this.runs.prune(
      this.db,
      this.retentionMs,
      Math.min(this.retentionMs, ROUTINE_RETENTION_MS),
      batchSize,
    );
  }
}

@Injectable()
export class RunGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly runs: SyncRunsRepository,
    private readonly metrics: RunMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('runs', ages, config);
  }

  protected async count(): Promise<void> {
    this.metrics.queueDepth.set({ origin: 'requested' }, await this.runs.countActive(this.db, false));
    this.metrics.queueDepth.set({ origin: 'automatic' }, await this.runs.countActive(this.db, true));
  }
}
