import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';
import { WithdrawalsRepository } from './store/withdrawals.repository';

const OPEN = 'asset_sync_open_withdrawals';
const OLDEST_PENDING = 'asset_sync_oldest_pending_withdrawal_age_seconds';
const OPEN_STATUSES = ['PENDING', 'NEEDS_REVIEW'] as const;

@Injectable()
class WithdrawalGaugesJob extends GaugeJob {
  constructor(
    private readonly db: Database,
    private readonly withdrawals: WithdrawalsRepository,
    private readonly chains: ConfiguredChains,
    @InjectMetric(OPEN) private readonly open: Gauge<'chain' | 'status'>,
    @InjectMetric(OLDEST_PENDING) private readonly oldestPending: Gauge<'chain'>,
    ages: GaugeAges,
    config: Config,
  ) {
    super('withdrawals', ages, config);
  }

  protected async count(): Promise<void> {
    const counts = await this.withdrawals.countOpen(this.db, OPEN_STATUSES);
    for (const chain of this.chains.followedIds()) {
      for (const status of OPEN_STATUSES) {
        const counted = counts.find((each) => each.chainId === chain && each.status === status);
        this.open.set({ chain, status }, counted?.count ?? 0);
        if (status === 'PENDING') this.oldestPending.set({ chain }, counted?.oldestSeconds ?? 0);
      }
    }
  }
}

export const WITHDRAWAL_GAUGES: Provider[] = [
  makeGaugeProvider({
    name: OPEN,
    help: 'Withdrawals that are pending, or wait for a person.',
    labelNames: ['chain', 'status'],
  }),
  makeGaugeProvider({
    name: OLDEST_PENDING,
    help: 'How long the oldest pending withdrawal has been pending.',
    labelNames: ['chain'],
  }),
  WithdrawalGaugesJob,
];
