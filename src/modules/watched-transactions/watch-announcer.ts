import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../platform/database';
import { Metrics } from '../../platform/metrics';
import { derivedId, Outbox } from '../events';
import type { WatchStatus } from './watch-state';
import type { WatchDto } from './watches.dto';
import { WatchesRepository } from './watches.repository';

/** Makes a change to watches known: as events, and at once in this replica's gauge. */
@Injectable()
export class WatchAnnouncer {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {}

  /** A watch's first version is its registration, which is no news to whoever made it. */
  async announce(tx: Transaction, changed: WatchDto[]): Promise<void> {
    this.outbox.append(
      tx,
      changed
        .filter(({ version }) => version > 1)
        .map((watch) => ({
          // With the status, because after a restore the same version may turn out otherwise.
          id: derivedId([watch.id, watch.version, watch.status].join()),
          type: `transaction.${watch.status.toLowerCase() as Lowercase<WatchStatus>}`,
          data: watch,
        })),
    );
    const unfinished = await this.watches.countUnfinished(tx);
    tx.afterCommit(() => this.metrics.watchCount.set(unfinished));
  }
}
