import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';
import { LedgerMetrics } from './ledger.metrics';
import { TransfersRepository } from './store/transfers.repository';

@Injectable()
export class TransferGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly transfers: TransfersRepository,
    private readonly chains: ConfiguredChains,
    private readonly metrics: LedgerMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('transfers', ages, config);
  }

  protected async count(): Promise<void> {
    for (const { chainId, ageSeconds } of await this.transfers.oldestSeen(this.db)) {
      if (this.chains.has(chainId)) this.metrics.oldestSeen.set({ chain: chainId }, ageSeconds);
    }
  }
}
