import { Injectable } from '@nestjs/common';
import { isFollowed } from '../../domain';
import type { Sql } from '../../platform/database';
import { ChainsService, Disputes } from '../chains';
import { WatchesRepository } from './store/watches.repository';
import { WatchMetrics } from './watches.metrics';

interface Census {
  /** The watches that count against the cap. */
  unfinished: number;
  disputedByChain: Map<string, number>;
}

@Injectable()
export class WatchCensus {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly chains: ChainsService,
    private readonly disputes: Disputes,
    private readonly metrics: WatchMetrics,
  ) {}

  async take(sql: Sql): Promise<Census> {
    const counts = new Map((await this.watches.counts(sql)).map((count) => [count.chainId, count]));
    const chains = (await this.chains.list(sql)).filter(({ config }) => isFollowed(config));
    // The watches of a chain that is disabled, or no longer configured, cannot end and would fill the cap for good.
    const enabled = chains.filter((chain) => chain.enabled);
    return {
      unfinished: enabled.reduce((sum, { id }) => sum + (counts.get(id)?.unfinished ?? 0), 0),
      disputedByChain: new Map(chains.map(({ id }) => [id, counts.get(id)?.disputed ?? 0])),
    };
  }

  publish({ unfinished, disputedByChain }: Census): void {
    this.metrics.unfinished.set(unfinished);
    for (const [chainId, count] of disputedByChain) this.disputes.setOpen(chainId, 'watch', count);
  }
}
