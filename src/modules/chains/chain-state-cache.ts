import { Injectable } from '@nestjs/common';
import { type Chain, isFollowed } from '../../domain';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeAges, GaugeJob } from '../../platform/metrics';
import { ChainMetrics } from './chains.metrics';
import { ChainsService } from './chains.service';
import { UnreadOverviewRepository } from './store/unread-overview.repository';
import type { UnreadTotals } from './unread/unread';

/** Keeps the chains' stored state in memory, for health answers and gauges that must not wait for the database. */
@Injectable()
export class ChainStateCache extends GaugeJob {
  override readonly everyMs: number;
  private states = new Map<string, Chain>();

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly overview: UnreadOverviewRepository,
    private readonly metrics: ChainMetrics,
    ages: GaugeAges,
    config: Config,
  ) {
    super('chains', ages, config);
    this.everyMs = Math.min(config.gaugeDelayMs, config.providers.probeIntervalMs);
  }

  get(chainId: string): Chain | undefined {
    return this.states.get(chainId);
  }

  async refresh(): Promise<void> {
    this.states = new Map((await this.chains.list(this.db)).map((chain) => [chain.id, chain]));
  }

  protected async count(): Promise<void> {
    await this.refresh();
    const totals = new Map((await this.overview.totals(this.db)).map((each) => [each.chainId, each]));
    for (const chain of this.states.values())
      if (isFollowed(chain.config)) this.setGauges(chain, totals.get(chain.id));
  }

  private setGauges(
    { id, enabled, status, headHeight, scannedHeight, scannedAt }: Chain,
    unread: UnreadTotals | undefined,
  ): void {
    const labels = { chain: id };
    this.metrics.lag.set(labels, Math.max(0, (headHeight ?? 0) - (scannedHeight ?? Infinity)));
    this.metrics.idle.set(labels, enabled ? Math.max(0, Date.now() - scannedAt.getTime()) / 1000 : 0);
    this.metrics.halted.set(labels, Number(status === 'HALTED'));
    this.metrics.gapBlocks.set(labels, unread?.gapBlocks ?? 0);
    this.metrics.unreadBlocks.set(labels, unread?.unreadBlocks ?? 0);
    this.metrics.unreadAge.set(labels, unread?.oldestSeconds ?? 0);
  }
}
