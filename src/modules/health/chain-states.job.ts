import { Injectable } from '@nestjs/common';
import { type Chain, ChainsService } from '../chains';
import { Config, isFollowed } from '../../platform/config';
import { Database } from '../../platform/database';
import { GaugeJob, Metrics } from '../../platform/metrics';

/** Keeps the chains' stored state in memory, for health answers and gauges that must not wait for the database. */
@Injectable()
export class ChainStatesJob extends GaugeJob {
  override readonly everyMs: number;
  private chains = new Map<string, Chain>();

  constructor(
    private readonly db: Database,
    private readonly service: ChainsService,
    metrics: Metrics,
    config: Config,
  ) {
    super('chains', metrics, config);
    this.everyMs = Math.min(config.gaugeDelayMs, config.providers.probeIntervalMs);
  }

  get(chainId: string): Chain | undefined {
    return this.chains.get(chainId);
  }

  async count(): Promise<void> {
    const chains = await this.service.list(this.db);
    this.chains = new Map(chains.map((chain) => [chain.id, chain]));
    for (const chain of chains.filter(({ config }) => isFollowed(config))) this.setGauges(chain);
  }

  private setGauges({ id, enabled, status, headHeight, scannedHeight, scannedAt, gaps }: Chain): void {
    const labels = { chain: id };
    this.metrics.chainLag.set(labels, Math.max(0, (headHeight ?? 0) - (scannedHeight ?? Infinity)));
    this.metrics.chainIdle.set(labels, enabled ? Math.max(0, Date.now() - scannedAt.getTime()) / 1000 : 0);
    this.metrics.chainHalted.set(labels, Number(status === 'HALTED'));
    this.metrics.chainGapBlocks.set(
      labels,
      gaps.reduce((sum, gap) => sum + gap.toBlock - gap.fromBlock + 1, 0),
    );
    // A series that starts at zero lets `increase` see its first rise.
    for (const depth of ['shallow', 'deep']) this.metrics.reorgs.inc({ ...labels, depth }, 0);
  }
}
