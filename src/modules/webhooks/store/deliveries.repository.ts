import { Injectable } from '@nestjs/common';
import {
  allOf,
  allRowsSql,
  filterSql,
  firstRowsSql,
  forEachSql,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { DEPOSITS_VIEW } from '../../deposits';
import { EVENTS_VIEW } from '../../events';
import { TRANSFERS_VIEW } from '../../ledger';
import type { Delivery, DeliveryFilter } from '../webhook';
import {
  deadCountSql,
  firstDueSql,
  queuedSql,
  type Tries,
  undeliveredSql,
  UNQUEUED_EVENTS,
} from './queue-sql';

function selectDeliveries(source: string): string {
  return `SELECT d.id, webhook_id AS "webhookId", e.id AS "eventId", e.type AS "eventType", d.transfer_id AS "transferId",
      status, next_attempt_at AS "nextAttemptAt", attempts, d.created_at AS "createdAt", event_seq AS seq
    FROM ${source} d, LATERAL (SELECT * FROM ${EVENTS_VIEW} e WHERE seq = d.event_seq OFFSET 0) e`;
}

function eraseResponsesSql(selectIds: string): string {
  return `UPDATE deliveries SET attempts = (SELECT jsonb_agg(attempt || '{"response": null}') FROM jsonb_array_elements(attempts) attempt)
    WHERE id = ANY(ARRAY(${selectIds})) AND attempts @? '$[*].response ? (@ > "")'`;
}

/** The deliveries of the events in $1. Naming every endpoint lets the index on endpoint and event serve. */
const OF_EVENTS = `(${forEachSql(
  'webhooks, unnest($1::bigint[]) wanted',
  'SELECT * FROM deliveries WHERE webhook_id = webhooks.id AND event_seq = wanted',
)}) of_events`;

/** Leaves out a removed webhook's deliveries, which are deleted in the background. */
const OF_LIVE_WEBHOOK = filterSql('webhook_id IN (SELECT id FROM webhooks)');

const IS_DEAD = filterSql(`status = 'DEAD'`);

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
    const { bind, values } = new Parameters();
    const hasStatus = status && `status = ${bind(status)}`;
    const isUndelivered = !transferId && status && status !== 'DELIVERED';
    const where = allOf(
      isUndelivered ? undeliveredSql('webhooks.id', status) : 'webhook_id = webhooks.id',
      filterSql(allOf(hasStatus)),
      before &&
        `event_seq <= ${bind(before[0])} AND ${filterSql(`(event_seq, webhook_id) < (${bind(before[0])}, ${bind(before[1])})`)}`,
    );
    const source = transferId
      ? `(SELECT * FROM deliveries WHERE transfer_id = ${bind(transferId)} OFFSET 0)`
      : '';
    const count = bind(limit);
    const newest = forEachSql(
      `(SELECT id FROM webhooks WHERE ${allOf(webhookId && `id = ${bind(webhookId)}`)}) webhooks`,
      firstRowsSql(`SELECT * FROM ${source} deliveries WHERE ${where} ORDER BY event_seq DESC`, count),
    );
    const order = 'ORDER BY event_seq DESC, webhook_id DESC';
    return sql.query(`${selectDeliveries(`(${newest} ${order} LIMIT ${count})`)} ${order}`, values);
  }

  /**
   * Queues a delivery again. Its count of tries stays, so a dead one gets one more. The delivery goes to the front of
   * its queue, or it would never be sent to a receiver that fails again or asks for a pause.
   */
  async retry(tx: Transaction, id: string): Promise<void> {
    const front = (tries: Tries): string =>
      `${firstDueSql('retried.webhook_id', tries)} - interval '1 millisecond'`;
    await tx.query(
      `UPDATE deliveries retried SET status = 'PENDING',
         next_attempt_at = least(now(), CASE tries WHEN 0 THEN ${front('= 0')} ELSE ${front('> 0')} END) WHERE id = $1`,
      [id],
    );
  }

  /** Retries the oldest dead deliveries after an event, and gives their events in order. */
  async retryDead(tx: Transaction, webhookId: string, afterSeq: number, limit: number): Promise<number[]> {
    const dead = `SELECT id FROM deliveries WHERE ${undeliveredSql('$1', 'DEAD')} AND event_seq > $2 ORDER BY event_seq`;
    const rows = await tx.query<{ seq: number }>(
      `WITH retried AS (
         UPDATE deliveries SET status = 'PENDING', next_attempt_at = now()
         WHERE id = ANY(ARRAY(${firstRowsSql(dead, '$3')})) AND ${IS_DEAD} RETURNING event_seq AS seq
       ) SELECT seq FROM retried ORDER BY seq`,
      [webhookId, afterSeq, limit],
    );
    return rows.map(({ seq }) => seq);
  }

  async removeDead(sql: Sql, id: string): Promise<boolean> {
    return (
      (await sql.query(`DELETE FROM deliveries WHERE id = $1 AND ${IS_DEAD} RETURNING id`, [id])).length > 0
    );
  }

  /** A deposit that had no customer has another account than its transfer. */
  async eraseResponses(sql: Sql, accountId: string): Promise<void> {
    const ofAccount = forEachSql(
      `(SELECT id FROM ${TRANSFERS_VIEW} transfer WHERE account_id = $1
        UNION SELECT transfer_id FROM ${DEPOSITS_VIEW} deposit WHERE account_id = $1) transfer`,
      'SELECT id FROM deliveries WHERE transfer_id = transfer.id',
    );
    await sql.query(eraseResponsesSql(ofAccount), [accountId]);
  }

  async eraseResponsesTo(tx: Transaction, eventSeqs: number[]): Promise<void> {
    await tx.query(eraseResponsesSql(`SELECT id FROM ${OF_EVENTS}`), [eventSeqs]);
  }

  async removeDelivered(tx: Transaction, eventSeqs: number[]): Promise<void> {
    await tx.query(
      `DELETE FROM deliveries WHERE id = ANY(ARRAY(SELECT id FROM ${OF_EVENTS})) AND status = 'DELIVERED'`,
      [eventSeqs],
    );
  }

  /** Gives the events among these that have a delivery to any endpoint. */
  async eventsWithDeliveries(tx: Transaction, eventSeqs: number[]): Promise<Set<number>> {
    const rows = await tx.query<{ seq: number }>(`SELECT event_seq AS seq FROM ${OF_EVENTS}`, [eventSeqs]);
    return new Set(rows.map(({ seq }) => seq));
  }

  /** The backlog includes events that have no delivery yet, as when no worker runs. */
  count(sql: Sql): Promise<{ backlog: number; oldestSeconds: number; dead: number; gone: number }> {
    const waiting = [
      queuedSql('created_at', 'w.id', '= 0'),
      queuedSql('created_at', 'w.id', '> 0'),
      UNQUEUED_EVENTS,
    ];
    return queryOne(
      sql,
      `SELECT coalesce(sum(waiting.count), 0)::bigint AS backlog,
         coalesce(extract(epoch FROM now() - min(waiting.min)), 0)::float8 AS "oldestSeconds",
         (SELECT coalesce(sum(${deadCountSql('webhooks.id')}), 0)::bigint FROM webhooks) AS dead,
         (SELECT count(*) FROM webhooks WHERE disabled_reason = 'GONE') AS gone
       FROM webhooks w, LATERAL (
         ${waiting.map((rows) => `SELECT count(*), min(created_at) FROM (${allRowsSql(rows)}) rows`).join(' UNION ALL ')}
       ) waiting WHERE w.disabled_reason IS NULL`,
    );
  }
}
