import { Injectable } from '@nestjs/common';
import { queryOne, type Sql } from '../../platform/database';
import type { DeliveriesQuery, DeliveryDto } from './webhooks.dto';

function viewSql(source: string): string {
  return `SELECT d.id, webhook_id AS "webhookId", e.id AS "eventId", e.type AS "eventType", d.transfer_id AS "transferId",
      status, next_attempt_at AS "nextAttemptAt", attempts, d.created_at AS "createdAt", event_seq AS seq
    FROM ${source} d JOIN events e ON e.seq = d.event_seq`;
}

type Listed = DeliveryDto & { seq: number };
export type DeliveryPosition = [eventSeq: number, webhookId: string];

/** Deliveries as the API and the gauges see them. */
@Injectable()
export class DeliveriesRepository {
  async find(sql: Sql, id: string): Promise<Listed | undefined> {
    return (await sql.query<Listed>(`${viewSql('deliveries')} WHERE d.id = $1`, [id]))[0];
  }

  list(
    sql: Sql,
    webhookId: string | undefined,
    { status, transferId }: DeliveriesQuery,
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
    return sql.query(`${viewSql(newest)} ORDER BY event_seq DESC, webhook_id DESC LIMIT $6`, [
      webhookId,
      status,
      transferId,
      before?.[0],
      before?.[1],
      limit,
    ]);
  }

  /** Its count of tries stays, so a dead delivery gets one more. */
  async retry(sql: Sql, id: string): Promise<void> {
    await sql.query(`UPDATE deliveries SET status = 'PENDING', next_attempt_at = now() WHERE id = $1`, [id]);
  }

  async removeDead(sql: Sql, id: string): Promise<boolean> {
    return (
      (await sql.query(`DELETE FROM deliveries WHERE id = $1 AND status = 'DEAD' RETURNING id`, [id]))
        .length > 0
    );
  }

  /** The backlog includes events that have no delivery yet, as when no worker runs. */
  count(sql: Sql): Promise<{ backlog: number; oldestSeconds: number; dead: number; gone: number }> {
    const pending = (tries: string): string =>
      `SELECT count(*), min(created_at) FROM deliveries WHERE webhook_id = w.id AND status = 'PENDING' AND tries ${tries}`;
    return queryOne(
      sql,
      `SELECT coalesce(sum(waiting.count), 0)::bigint AS backlog,
         coalesce(extract(epoch FROM now() - min(waiting.min)), 0)::float8 AS "oldestSeconds",
         (SELECT count(*) FROM deliveries WHERE status = 'DEAD') AS dead,
         (SELECT count(*) FROM webhooks WHERE disabled_reason = 'GONE') AS gone
       FROM webhooks w, LATERAL (
         ${pending('= 0')} UNION ALL ${pending('> 0')} UNION ALL
         SELECT count(*), min(created_at) FROM events
         WHERE seq > w.fanned_out_seq AND (w.event_types IS NULL OR type = ANY(w.event_types))
       ) waiting WHERE w.disabled_reason IS NULL`,
    );
  }
}
