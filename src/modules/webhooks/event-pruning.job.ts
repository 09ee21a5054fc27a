import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database, msFromNow, type Transaction } from '../../platform/database';
import { PruningJob } from '../../platform/jobs';

/**
 * Takes old events out of the feed, and deletes those that every endpoint has got. It lives here because only
 * the webhooks know that. An event with a pending or dead delivery stays in its table, below the feed's horizon.
 */
@Injectable()
export class EventPruningJob extends PruningJob {
  /** Each sweep starts from the oldest event, to find those whose last delivery has ended since. */
  private sweptSeq = 0;

  constructor(
    private readonly db: Database,
    config: Config,
  ) {
    super(config.outbox.retentionMs);
  }

  protected async prune(batchSize: number): Promise<number> {
    const seqs = await this.db.transaction(async (tx) => {
      await tx.query('SELECT FROM feed_horizon FOR UPDATE');
      const expired = await this.nextExpired(tx, batchSize);
      if (expired.length > 0) await this.remove(tx, expired);
      return expired;
    });
    this.sweptSeq = seqs.length === batchSize ? (seqs.at(-1) ?? 0) : 0;
    return seqs.length;
  }

  private async nextExpired(tx: Transaction, limit: number): Promise<number[]> {
    const rows = await tx.query<{ seq: number; expired: boolean }>(
      `SELECT seq, created_at < ${msFromNow('$2')} AND seq <= ALL (
           SELECT least(fanned_out_seq, lower(replay_seqs) - 1) FROM webhooks WHERE disabled_reason IS NULL
         ) AS expired
       FROM events WHERE seq > $1 ORDER BY seq LIMIT $3`,
      [this.sweptSeq, -this.retentionMs, limit],
    );
    const firstKept = rows.findIndex(({ expired }) => !expired);
    return rows.slice(0, firstKept < 0 ? undefined : firstKept).map(({ seq }) => seq);
  }

  private async remove(tx: Transaction, seqs: number[]): Promise<void> {
    const ofAnyEndpoint = 'webhook_id = ANY(ARRAY(SELECT id FROM webhooks))';
    await tx.query(
      `UPDATE feed_horizon SET seq = events.seq, created_at = events.created_at
       FROM events WHERE events.seq = $1 AND events.seq > feed_horizon.seq`,
      [seqs.at(-1)],
    );
    await tx.query(
      `DELETE FROM deliveries WHERE ${ofAnyEndpoint} AND event_seq = ANY($1) AND status = 'DELIVERED'`,
      [seqs],
    );
    await tx.query(
      `DELETE FROM events WHERE seq = ANY($1)
       AND seq NOT IN (SELECT event_seq FROM deliveries WHERE ${ofAnyEndpoint} AND event_seq = ANY($1))`,
      [seqs],
    );
  }
}
