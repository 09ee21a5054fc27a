import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { PruningJob } from '../../platform/jobs';
import { EventRetention } from '../events';
import { DeliveriesRepository } from './store/deliveries.repository';
import { WebhooksRepository } from './store/webhooks.repository';

/**
 * Takes old events out of the feed, and deletes those that no delivery needs any more.
 * An event with a pending or dead delivery stays stored, though the feed no longer shows it.
 */
@Injectable()
export class EventPruningJob extends PruningJob {
  /** Each sweep starts from the oldest event, to find those whose last delivery has ended since. */
  private sweptSeq = 0;

  constructor(
    private readonly db: Database,
    private readonly retention: EventRetention,
    private readonly webhooks: WebhooksRepository,
    private readonly deliveries: DeliveriesRepository,
    config: Config,
  ) {
    super(config.outbox.retentionMs);
  }

  protected async prune(batchSize: number): Promise<number> {
    const seqs = await this.db.transaction(async (tx) => {
      await this.retention.beginPruning(tx);
      const upToSeq = (await this.webhooks.lastSeqQueuedByAll(tx)) ?? Infinity;
      const expired = await this.retention.expire(tx, this.sweptSeq, upToSeq, batchSize);
      if (expired.length === 0) return expired;
      await this.deliveries.removeDelivered(tx, expired);
      const stillNeeded = await this.deliveries.eventsWithDeliveries(tx, expired);
      await this.retention.remove(
        tx,
        expired.filter((seq) => !stillNeeded.has(seq)),
      );
      return expired;
    });
    this.sweptSeq = seqs.length === batchSize ? (seqs.at(-1) ?? 0) : 0;
    return seqs.length;
  }
}
