import { Injectable } from '@nestjs/common';
import {
  allRowsSql,
  batchOf,
  filterSql,
  firstRowsSql,
  msFromNow,
  type Transaction,
} from '../../../platform/database';
import { EVENTS_VIEW } from '../../events';
import { withDatesAsText } from '../dates-as-text';
import type { Attempt, DeliveryStatus } from '../webhook';
import { eventsSql, isWantedSql, queuedSql, type Tries } from './queue-sql';

const EVENTS_AT_ONCE = 1000;
const KEPT_ATTEMPTS = 50;

export interface DueDelivery {
  id: string;
  eventSeq: number;
  tries: number;
}

export interface Tried {
  id: string;
  status: DeliveryStatus;
  retryInMs: number | null;
  attempt: Attempt;
}

/** SQL that queues the events in `batch` which the endpoint $1 wants. */
const QUEUE_BATCH = `INSERT INTO deliveries (webhook_id, event_seq, transfer_id)
  SELECT $1, batch.seq, transfer_id FROM batch, webhooks
  WHERE webhooks.id = $1 AND ${isWantedSql('event_types')}`;

/** An endpoint's queue. Every method needs the lock on the endpoint's row. */
@Injectable()
export class DeliveryQueueRepository {
  /**
   * Makes deliveries of the next events in the feed.
   * Doing it here and not when events are written keeps ingestion as fast with many endpoints as with none.
   */
  async fanOut(tx: Transaction, webhookId: string): Promise<void> {
    await tx.query(
      `WITH batch AS (${eventsSql('seq > (SELECT fanned_out_seq FROM webhooks WHERE id = $1)', EVENTS_AT_ONCE)}),
       queued AS (${QUEUE_BATCH} ON CONFLICT (webhook_id, event_seq) DO NOTHING)
       UPDATE webhooks SET fanned_out_seq = (SELECT max(seq) FROM batch) WHERE id = $1 AND EXISTS (SELECT FROM batch)`,
      [webhookId],
    );
  }

  /** Adds the events since a time to those that the endpoint will be sent again. */
  async beginReplay(tx: Transaction, webhookId: string, since: Date): Promise<void> {
    const events = allRowsSql(
      `SELECT seq FROM ${EVENTS_VIEW} event WHERE created_at >= $2 ORDER BY created_at`,
    );
    await tx.query(
      `UPDATE webhooks SET replay_seqs = range_merge(replay_seqs, (
         SELECT CASE WHEN count(*) = 0 THEN 'empty' ELSE int8range(min(seq), max(seq), '[]') END FROM (${events}) events
       )) WHERE id = $1`,
      [webhookId, since],
    );
  }

  async continueReplay(tx: Transaction, webhookId: string, events: number): Promise<void> {
    await tx.query(
      `WITH replay AS (SELECT lower(replay_seqs) AS first, upper(replay_seqs) AS past FROM webhooks WHERE id = $1),
       batch AS (${eventsSql('seq >= (SELECT first FROM replay) AND seq < (SELECT past FROM replay)', '$2')}),
       queued AS (
         ${QUEUE_BATCH} ON CONFLICT (webhook_id, event_seq)
         DO UPDATE SET status = 'PENDING', tries = 0, hurried = false, next_attempt_at = now()
       )
       UPDATE webhooks SET replay_seqs = replay_seqs - int8range(NULL, (SELECT max(seq) + 1 FROM batch)) WHERE id = $1`,
      [webhookId, events],
    );
  }

  /** Gives due retries and first tries, each up to its limit, apart from those that are being sent. */
  due(
    tx: Transaction,
    webhookId: string,
    retries: number,
    untried: number,
    beingSent: DueDelivery[] = [],
  ): Promise<DueDelivery[]> {
    const isDue = `next_attempt_at <= now() AND ${filterSql('event_seq <> ALL($4)')}`;
    const due = (tries: Tries, limit: string): string =>
      firstRowsSql(queuedSql('id, event_seq AS "eventSeq", tries', '$1', tries, isDue), limit);
    return tx.query(`(${due('> 0', '$2')}) UNION ALL (${due('= 0', '$3')})`, [
      webhookId,
      retries,
      untried,
      beingSent.map(({ eventSeq }) => eventSeq),
    ]);
  }

  async record(tx: Transaction, tried: Tried[]): Promise<void> {
    const { select, parameters } = batchOf(
      tried,
      {
        id: ['uuid', (each) => each.id],
        status: ['text', (each) => each.status],
        retry_ms: ['float8', (each) => each.retryInMs],
        attempt: ['jsonb', (each) => JSON.stringify(withDatesAsText(each.attempt))],
      },
      [tried.map(({ id }) => id)],
    );
    await tx.query(
      `UPDATE deliveries SET status = new.status, tries = tries + 1, next_attempt_at = ${msFromNow('retry_ms')},
         attempts = CASE WHEN jsonb_array_length(attempts) < ${KEPT_ATTEMPTS} THEN attempts ELSE attempts - 0 END || attempt
       FROM (${select}) new
       WHERE deliveries.id = ANY($1) AND deliveries.id = new.id`,
      parameters,
    );
  }

  /**
   * Brings retries forward when an endpoint has recovered. Each delivery is brought forward only once, so that an
   * event which the receiver always refuses does not use up its tries in minutes.
   */
  async bringRetriesForward(tx: Transaction, webhookId: string): Promise<void> {
    await tx.query(
      `UPDATE deliveries SET next_attempt_at = now(), hurried = true
       WHERE id = ANY(ARRAY(${allRowsSql(queuedSql('id', '$1', '> 0', 'NOT hurried AND next_attempt_at > now()'))}))`,
      [webhookId],
    );
  }
}
