import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import type { Transaction } from '../../platform/database';
import type { FeedPosition } from './event';
import { EventsRepository } from './store/events.repository';

/** Takes old events, and erased texts, out of the feed. Consumers say which events are still needed. */
@Injectable()
export class EventRetention {
  constructor(
    private readonly events: EventsRepository,
    private readonly config: Config,
  ) {}

  /** Blocks pruning until the transaction ends, and gives the newest event that was pruned so far. */
  blockPruning(tx: Transaction): Promise<FeedPosition> {
    return this.events.lockHorizon(tx, 'SHARE');
  }

  /** Waits for every transaction that blocks pruning. Call it before asking consumers what they need. */
  async beginPruning(tx: Transaction): Promise<void> {
    await this.events.lockHorizon(tx, 'UPDATE');
  }

  /**
   * Moves the start of the feed past the events after `afterSeq` that are older than the retention period, and gives
   * their numbers. Stops at the first event that is younger, or above `upToSeq`.
   */
  async expire(tx: Transaction, afterSeq: number, upToSeq: number, limit: number): Promise<number[]> {
    const events = await this.events.agesAfter(tx, afterSeq, this.config.outbox.retentionMs, limit);
    const firstKept = events.findIndex(({ seq, isExpired }) => !isExpired || seq > upToSeq);
    const expired = events.slice(0, firstKept < 0 ? undefined : firstKept).map(({ seq }) => seq);
    const last = expired.at(-1);
    if (last !== undefined) await this.events.advanceHorizon(tx, last);
    return expired;
  }

  /** Deletes expired events for good. */
  async remove(tx: Transaction, seqs: number[]): Promise<void> {
    if (seqs.length > 0) await this.events.remove(tx, seqs);
  }

  /** Clears a watch's reference in its events, and gives their numbers. */
  eraseReference(tx: Transaction, reference: string): Promise<number[]> {
    return this.events.eraseReference(tx, reference);
  }
}
