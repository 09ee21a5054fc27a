import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { Job, PruningJob } from '../../platform/jobs';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';
import { ReconciliationMetrics } from './reconciliations.metrics';
import { ItemsRepository } from './store/items.repository';
import { ReconciliationsRepository } from './store/reconciliations.repository';
import { type Interval, SchedulesRepository } from './store/schedules.repository';

const MAX_TICK_MS = 30_000;
/** Long enough for a quarter's close. A difference that stays is listed again by each reconciliation. */
const DIFFERENCES_KEPT_MS = 120 * 24 * 60 * 60_000;

@Injectable()
export class ScheduleJob extends Job {
  private readonly intervals: Interval[];

  constructor(
    private readonly db: Database,
    private readonly schedules: SchedulesRepository,
    private readonly reconciliations: ReconciliationsRepository,
    configured: ConfiguredChains,
  ) {
    const intervals = [...configured.values()].flatMap(({ id: chainId, reconcileEveryMs: everyMs }) =>
      everyMs === null ? [] : { chainId, everyMs },
    );
    super(Math.min(MAX_TICK_MS, ...intervals.map(({ everyMs }) => Math.ceil(everyMs / 4))));
    this.intervals = intervals;
  }

  protected async step(): Promise<boolean> {
    if (this.intervals.length === 0) return false;
    for (const { chainId, everyMs } of await this.schedules.notRunning(this.db, this.intervals)) {
      await this.db.transaction(async (tx) => {
        if (await this.schedules.takeIfDue(tx, chainId, everyMs))
          await this.reconciliations.queue(tx, chainId, 'SCHEDULED');
      });
    }
    return false;
  }
}

@Injectable()
export class ItemPruningJob extends PruningJob {
  constructor(
    private readonly db: Database,
    private readonly items: ItemsRepository,
  ) {
    super(DIFFERENCES_KEPT_MS);
  }

  protected prune(batchSize: number): Promise<number> {
    return this.items.prune(this.db, this.retentionMs, batchSize);
  }
}

@Injectable()
export class ReconciliationGaugesJob extends GaugeJob {
  private readonly chainIds: string[];

  constructor(
    private readonly db: Database,
    private readonly reconciliations: ReconciliationsRepository,
    private readonly metrics: ReconciliationMetrics,
    configured: ConfiguredChains,
    ages: GaugeAges,
    config: Config,
  ) {
    super('reconciliations', ages, config);
    this.chainIds = configured.followedIds();
  }

  protected async count(): Promise<void> {
    if (this.chainIds.length === 0) return;
    for (const { chainId: chain, differences, hasFailed } of await this.reconciliations.latestResults(
      this.db,
      this.chainIds,
    )) {
      this.metrics.differences.set({ chain }, differences);
      this.metrics.failed.set({ chain }, Number(hasFailed));
    }
  }
}
