import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { PruningJob } from '../../platform/jobs';
import { GaugeJob, Metrics } from '../../platform/metrics';
import { WatchesRepository } from './watches.repository';

@Injectable()
export class WatchPruningJob extends PruningJob {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    config: Config,
  ) {
    super(config.watches.retentionMs);
  }

  protected prune(batchSize: number): Promise<number> {
    return this.watches.prune(this.db, this.retentionMs, batchSize);
  }
}

@Injectable()
export class WatchGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly watches: WatchesRepository,
    metrics: Metrics,
    config: Config,
  ) {
    super('watches', metrics, config);
    metrics.watchLimit.set(config.watches.maxSize);
  }

  protected async count(): Promise<void> {
    this.metrics.watchCount.set(await this.watches.countUnfinished(this.db));
  }
}
