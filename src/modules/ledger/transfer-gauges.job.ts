import { Injectable } from '@nestjs/common';
import { type Hold, HOLDS } from '../../domain';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';
import { Disputes } from '../chains';
import { LedgerMetrics } from './ledger.metrics';
import { HeldTransfersRepository } from './store/held-transfers.repository';
import { TransfersRepository } from './store/transfers.repository';

@Injectable()
export class TransferGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly transfers: TransfersRepository,
    private readonly held: HeldTransfersRepository,
    private readonly disputes: Disputes,
    private readonly chains: ConfiguredChains,
    private readonly metrics: LedgerMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('transfers', ages, config);
  }

  protected async count(): Promise<void> {
    const oldestSeen = await this.transfers.oldestSeen(this.db, this.finalities());
    for (const { chainId, ageSeconds } of oldestSeen) {
      if (this.chains.has(chainId)) this.metrics.oldestSeen.set({ chain: chainId }, ageSeconds);
    }

    const counts = await this.held.counts(this.db);
    for (const chain of this.chains.followedIds()) {
      const countOf = (hold: Hold): number =>
        counts.find((each) => each.chainId === chain && each.hold === hold)?.count ?? 0;
      for (const hold of HOLDS) this.metrics.held.set({ chain, hold }, countOf(hold));
      this.disputes.setOpen(chain, 'transfer', countOf('DISPUTED'));
    }
  }

  private finalities(): Record<string, number> {
    return Object.fromEntries(
      this.chains
        .where(({ finality }) => typeof finality === 'number')
        .map(({ id, finality }) => [id, Number(finality)]),
    );
  }
}
