import { Injectable } from '@nestjs/common';
import { queryOne, type Sql, type Transaction } from '../../../platform/database';
import { EVENTS_VIEW } from '../../events';
import { TRANSFERS_VIEW } from '../../ledger';
import type { Delivery, DeliveryFilter } from '../webhook';
import { DeliveryEntity } from './delivery.entity';

function selectDeliveries(source: string): string {
  return `SELECT d.id, webhook_id AS "webhookId", e.id AS "eventId", e.type AS "eventType", d.transfer_id AS "transferId",
      status, next_attempt_at AS "nextAttemptAt", attempts, d.created_at AS "createdAt", event_seq AS seq
    FROM ${source} d JOIN ${EVENTS_VIEW} e ON e.seq = d.event_seq`;
}

/** The deliveries of the events in $1. Naming every endpoint lets the index on endpoint and event serve. */
const OF_EVENTS = 'webhook_id = ANY(ARRAY(SELECT id FROM webhooks)) AND event_seq = ANY($1)';

/** Leaves out a removed webhook's deliveries, which are deleted in the background. */
const OF_LIVE_WEBHOOK = 'webhook_id IN (SELECT id FROM webhooks)';

type Listed = Delivery & { seq: number };
export type DeliveryPosition = [eventSeq: number, webhookId: string];

/** Deliveries as the API and the gauges see them. */
@Injectable()
export class DeliveriesRepository {
  async find(sql: Sql, id: string): Promise<Listed | undefined> {
    return (
      await sql.query<Listed>(`${selectDeliveries('deliveries')} WHERE d.id = $1 AND ${OF_LIVE_WEBHOOK}`, [
        id,
      ])
    )[0];
  }

  list(
    sql: Sql,
    { webhookId, status, transferId }: DeliveryFilter,
    before: DeliveryPosition | undefined,
    limit: number,
  ): Promise<Listed[]> {
    // The test of `tries` is always true. It lets the two partial indexes serve a search for PENDING.
    const newest = `(SELECT newest.* FROM webhooks, LATERAL (
        SELECT * FROM deliveries WHERE webhook_id = webhooks.id AND ($2::text IS NULL OR status = $2) AND (tries = 0 OR tries > 0)
          AND ($3::uuid IS NULL OR transfer_id = $3)
          AND ($4::bigint IS NULL OR (event_seq <= $4 AND (event_seq, webhook_id) < ($4, $5::uuid)))
        ORDER BY event_seq DESC LIMIT $6
      ) newest WHERE $1::uuid IS NULL OR webhooks.id = $1)`;
    return sql.query(`${selectDeliveries(newest)} ORDER BY event_seq DESC, webhook_id DESC LIMIT $6`, [
      webhookId,
      status,
      transferId,
      before?.[0],
      before?.[1],
      limit,
    ]);
  }

  /**
   * Queues a delivery again. Its count of tries stays, so a dead one gets one more. The delivery goes to the front of
   * its queue, or it would never be sent to a receiver that fails again or asks for a pause.
   */
  async retry(tx: Transaction, id: string): Promise<void> {
    const front = (
      tries: string,
    ): string => `(SELECT min(next_attempt_at) - interval '1 millisecond' FROM deliveries
      WHERE webhook_id = retried.webhook_id AND status = 'PENDING' AND tries ${tries})`;
    await tx.query(
      `UPDATE deliveries retried SET status = 'PENDING',
         next_attempt_at = least(now(), CASE tries WHEN 0 THEN ${front('= 0')} ELSE ${front('> 0')} END) WHERE id = $1`,
      [id],
    );
  }

  /** Retries the oldest dead deliveries after an event, and gives their events in order. */
  async retryDead(tx: Transaction, webhookId: string, afterSeq: number, limit: number): Promise<number[]> {
    const rows = await tx.query<{ seq: number }>(
      `WITH retried AS (
         UPDATE deliveries SET status = 'PENDING', next_attempt_at = now() WHERE status = 'DEAD' AND id = ANY(ARRAY(
           SELECT id FROM deliveries WHERE webhook_id = $1 AND status = 'DEAD' AND event_seq > $2 ORDER BY event_seq LIMIT $3
         )) RETURNING event_seq AS seq
       ) SELECT seq FROM retried ORDER BY seq`,
      [webhookId, afterSeq, limit],
    );
    return rows.map(({ seq }) => seq);
  }

  async removeDead(sql: Sql, id: string): Promise<boolean> {
    return Boolean((await sql.orm((orm) => orm.delete(DeliveryEntity, { id, status: 'DEAD' }))).affected);
  }

  async eraseResponses(sql: Sql, accountId: string): Promise<void> {
    await sql.query(
      `UPDATE deliveries SET attempts = (SELECT jsonb_agg(attempt || '{"response": null}') FROM jsonb_array_elements(attempts) attempt)
       WHERE transfer_id IN (SELECT id FROM ${TRANSFERS_VIEW} transfer WHERE account_id = $1) AND attempts @? '$[*].response ? (@ > "")'`,
      [accountId],
    );
  }

  async removeDelivered(tx: Transaction, eventSeqs: number[]): Promise<void> {
    await tx.query(`DELETE FROM deliveries WHERE ${OF_EVENTS} AND status = 'DELIVERED'`, [eventSeqs]);
  }

  /** Gives the events among these that have a delivery to any endpoint. */
  async eventsWithDeliveries(tx: Transaction, eventSeqs: number[]): Promise<Set<number>> {
    const rows = await tx.query<{ seq: number }>(
      `SELECT event_seq AS seq FROM deliveries WHERE ${OF_EVENTS}`,
      [eventSeqs],
    );
    return new Set(rows.map(({ seq }) => seq));
  }

  /** The backlog includes events that have no delivery yet, as when no worker runs. */
  count(sql: Sql): Promise<{ backlog: number; oldestSeconds: number; dead: number; gone: number }> {
    const pending = (tries: string): string =>
      `SELECT count(*), min(created_at) FROM deliveries WHERE webhook_id = w.id AND status = 'PENDING' AND tries ${tries}`;
    return queryOne(
      sql,
      `SELECT coalesce(sum(waiting.count), 0)::bigint AS backlog,
         coalesce(extract(epoch FROM now() - min(waiting.min)), 0)::float8 AS "oldestSeconds",
         (SELECT count(*) FROM deliveries WHERE status = 'DEAD' AND ${OF_LIVE_WEBHOOK}) AS dead,
         (SELECT count(*) FROM webhooks WHERE disabled_reason = 'GONE') AS gone
       FROM webhooks w, LATERAL (
         ${pending('= 0')} UNION ALL ${pending('> 0')} UNION ALL
         SELECT count(*), min(created_at) FROM ${EVENTS_VIEW} event
         WHERE seq > w.fanned_out_seq AND (w.event_types IS NULL OR type = ANY(w.event_types))
       ) waiting WHERE w.disabled_reason IS NULL`,
    );
  }
}
