import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { PruningJob } from '../../platform/jobs';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { WatchesRepository } from './store/watches.repository';
import { WatchCensus } from './watch-census';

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
    private readonly census: WatchCensus,
    ages: GaugeAges,
    config: Config,
  ) {
    super('watches', ages, config);
  }

  protected async count(): Promise<void> {
    this.census.publish(await this.census.take(this.db));
  }
}
