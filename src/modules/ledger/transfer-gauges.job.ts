import { Injectable } from '@nestjs/common';
import { type Hold, HOLDS, isFollowed } from '../../domain';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';
import { ChainsService, Disputes } from '../chains';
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
    private readonly storedChains: ChainsService,
    private readonly metrics: LedgerMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('transfers', ages, config);
  }

  protected async count(): Promise<void> {
    const oldestSeen = await this.transfers.oldestSeen(this.db, await this.finalHeights());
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

  /**
   * The highest final block of each followed chain whose finality is a number of blocks. A transfer above it is not
   * late, however slowly blocks come, and a chain that has stopped has an alert of its own.
   */
  private async finalHeights(): Promise<Record<string, number>> {
    const heads = await this.storedChains.headHeights(this.db);
    return Object.fromEntries(
      this.chains
        .where(isFollowed)
        .flatMap(({ id, finality }) =>
          typeof finality === 'number' ? [[id, (heads.get(id) ?? 0) - finality + 1]] : [],
        ),
    );
  }
}
