import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { isFollowed } from '../../domain';
import { ConfiguredChains } from '../../providers';

const REORGS = 'asset_sync_chain_reorgs_total';

@Injectable()
export class FollowerMetrics {
  constructor(
    @InjectMetric(REORGS) readonly reorgs: Counter<'chain' | 'depth'>,
    chains: ConfiguredChains,
  ) {
    // A series that starts at zero lets `increase` see its first rise.
    for (const { id } of chains.where(isFollowed)) {
      for (const depth of ['shallow', 'deep']) reorgs.inc({ chain: id, depth }, 0);
    }
  }
}

export const FOLLOWER_METRICS: Provider[] = [
  makeCounterProvider({
    name: REORGS,
    help: 'Reorgs, shallow or past the confirmed cursor.',
    labelNames: ['chain', 'depth'],
  }),
  FollowerMetrics,
];
