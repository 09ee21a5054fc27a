import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeJob, Metrics } from '../../platform/metrics';
import { TransfersRepository } from './transfers.repository';

@Injectable()
export class TransferGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly transfers: TransfersRepository,
    private readonly config: Config,
    metrics: Metrics,
  ) {
    super('transfers', metrics, config);
  }

  protected async count(): Promise<void> {
    for (const { chainId, ageSeconds } of await this.transfers.oldestSeen(this.db)) {
      if (this.config.chains.has(chainId)) this.metrics.oldestSeen.set({ chain: chainId }, ageSeconds);
    }
  }
}
