import { Injectable } from '@nestjs/common';
import { derivedId } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainsService } from '../chains';
import { type NewEvent, Outbox } from '../events';
import { WatchesRepository } from './store/watches.repository';
import { toWatch, type Watch } from './watch';
import { WatchCensus } from './watch-census';
import type { WatchStatus } from './watch-state';

/** Makes changes to watches known: as events, and at once in this replica's gauges. */
@Injectable()
export class WatchAnnouncer {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly chains: ChainsService,
    private readonly outbox: Outbox,
    private readonly census: WatchCensus,
  ) {}

  async announce(tx: Transaction, changedIds: string[]): Promise<void> {
    if (changedIds.length > 0) {
      const heads = await this.chains.headHeights(tx);
      const changed = await this.watches.findByIds(tx, changedIds);
      this.outbox.append(
        tx,
        changed.map((row) => toEvent(toWatch(row, heads))),
      );
    }
    await this.updateGauges(tx);
  }

  async updateGauges(tx: Transaction): Promise<void> {
    const counts = await this.census.take(tx);
    tx.afterCommit(() => this.census.publish(counts));
  }
}

function toEvent(watch: Watch): NewEvent {
  return {
    // The id depends on the status too, because after a restore the same version may turn out otherwise.
    id: derivedId([watch.id, watch.version, watch.status].join()),
    type: `transaction.${watch.status.toLowerCase() as Lowercase<WatchStatus>}`,
    data: watch,
  };
}
