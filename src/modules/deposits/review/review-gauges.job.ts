import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Config } from '../../../platform/config';
import { Database } from '../../../platform/database';
import { GaugeAges, GaugeJob } from '../../../platform/metrics';
import { ConfiguredChains } from '../../../providers';
import { REVIEW_REASONS } from '../deposit';
import { DepositListsRepository } from '../store/deposit-lists.repository';

const IN_REVIEW = 'asset_sync_deposits_in_review';
const WITHOUT_CUSTOMER = 'asset_sync_deposits_without_customer';

/** Anyone can cause a deposit with no customer, so those have a gauge of their own, and cannot bury the others. */
@Injectable()
export class ReviewGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly lists: DepositListsRepository,
    private readonly chains: ConfiguredChains,
    @InjectMetric(IN_REVIEW) private readonly inReview: Gauge<'chain' | 'reason'>,
    @InjectMetric(WITHOUT_CUSTOMER) private readonly withoutCustomer: Gauge<'chain'>,
    ages: GaugeAges,
    config: Config,
  ) {
    super('deposits', ages, config);
  }

  protected async count(): Promise<void> {
    const counts = await this.lists.countInReview(this.db);
    for (const chain of this.chains.keys()) {
      for (const reason of REVIEW_REASONS) {
        const count = counts.find((each) => each.chainId === chain && each.reason === reason)?.count ?? 0;
        if (reason === 'NO_CUSTOMER') this.withoutCustomer.set({ chain }, count);
        else this.inReview.set({ chain, reason }, count);
      }
    }
  }
}

export const REVIEW_GAUGES: Provider[] = [
  makeGaugeProvider({
    name: IN_REVIEW,
    help: "Customers' deposits that wait for a decision.",
    labelNames: ['chain', 'reason'],
  }),
  makeGaugeProvider({
    name: WITHOUT_CUSTOMER,
    help: 'Deposits that wait for somebody to name their customer.',
    labelNames: ['chain'],
  }),
  ReviewGaugesJob,
];
