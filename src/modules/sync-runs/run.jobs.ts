import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { type Claimed, ClaimingJob, PruningJob, type StopSignals } from '../../platform/jobs';
import { GaugeJob, Metrics } from '../../platform/metrics';
import { ClaimsRepository, type RunState } from './claims.repository';
import { REQUEUE_REASONS } from './conclusion';
import { RunWorker } from './run-worker';
import { SyncRunsRepository } from './sync-runs.repository';

const ROUTINE_RETENTION_MS = 10 * 60_000;

@Injectable()
export class RequestedRunsJob extends ClaimingJob<Claimed<RunState>> {
  readonly everyMs: number;
  protected readonly slots: number;
  protected readonly automatic: boolean = false;

  constructor(
    private readonly claims: ClaimsRepository,
    private readonly worker: RunWorker,
    config: Config,
  ) {
    super();
    this.everyMs = config.worker.tickMs;
    this.slots = config.runs.slots;
  }

  protected claim(freeSlots: number): Promise<Claimed<RunState>[]> {
    return this.claims.claim(this.automatic, freeSlots);
  }

  protected work(claimed: Claimed<RunState>, stop: StopSignals): Promise<void> {
    return this.worker.work(claimed, stop);
  }
}

/** With slots of its own, so that a slow bridge's routine never keeps a user's run waiting. */
@Injectable()
export class AutomaticRunsJob extends RequestedRunsJob {
  protected override readonly automatic = true;
}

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
    metrics: Metrics,
    config: Config,
  ) {
    super('runs', metrics, config);
    metrics.runQueueLimit.set(config.runs.maxActive);
    // A series that starts at zero lets `increase` see its first rise.
    for (const outcome of ['SUCCEEDED', 'FAILED', 'CANCELLED']) metrics.runsFinished.inc({ outcome }, 0);
    for (const reason of REQUEUE_REASONS) metrics.runRequeues.inc({ reason }, 0);
  }

  protected async count(): Promise<void> {
    this.metrics.runQueueDepth.set({ origin: 'requested' }, await this.runs.countActive(this.db, false));
    this.metrics.runQueueDepth.set({ origin: 'automatic' }, await this.runs.countActive(this.db, true));
  }
}
