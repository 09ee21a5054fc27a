import { Injectable } from '@nestjs/common';
import { counter } from '../../platform/metrics';
import { ConfiguredChains } from '../../providers';

@Injectable()
export class FollowerMetrics {
  readonly reorgs = counter(
    'asset_sync_chain_reorgs_total',
    'Reorgs, shallow or past the confirmed cursor.',
    ['chain', 'depth'],
  );

  constructor(chains: ConfiguredChains) {
    // A series that starts at zero lets `increase` see its first rise.
    for (const chain of chains.followedIds()) {
      for (const depth of ['shallow', 'deep']) this.reorgs.inc({ chain, depth }, 0);
    }
  }
}
