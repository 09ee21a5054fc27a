import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import {
  allRowsSql,
  batchOf,
  firstRowsSql,
  msFromNow,
  queryOne,
  type Sql,
  takeAdvisoryLock,
  type Transaction,
} from '../../../platform/database';
import type { FeedPosition, NewEvent, StoredEvent } from '../event';
import { EventEntity } from './event.entity';
import { FeedHorizonEntity } from './feed-horizon.entity';

/** Written in SQL for speed, because every webhook delivery reads its event. */
const STORED_EVENTS =
  'SELECT seq, id, type, created_at AS "createdAt", transfer_id AS "transferId", confirmations, data FROM events';

@Injectable()
export class EventsRepository {
  /** The lock lasts until the commit, so numbers become visible in order and a reader never skips one. */
  async insert(tx: Transaction, events: NewEvent[]): Promise<void> {
    const { select, parameters } = batchOf(events, {
      id: ['uuid', (event) => event.id],
      type: ['text', (event) => event.type],
      transfer_id: ['uuid', (event) => event.transferId],
      confirmations: ['bigint', (event) => event.confirmations],
      data: ['json', (event) => event.data && JSON.stringify(event.data)],
    });
    await takeAdvisoryLock(tx, 'outbox');
    await tx.query(`INSERT INTO events (id, type, transfer_id, confirmations, data) ${select}`, parameters);
  }

  listAfter(sql: Sql, seq: number, limit: number): Promise<StoredEvent[]> {
    return sql.query(firstRowsSql(`${STORED_EVENTS} WHERE seq > $1 ORDER BY seq`, '$2'), [seq, limit]);
  }

  findAll(sql: Sql, seqs: number[]): Promise<StoredEvent[]> {
    return sql.query(`${STORED_EVENTS} WHERE seq = ANY($1)`, [seqs]);
  }

  /** Lists events oldest first, each with whether it is older than `retentionMs`. */
  agesAfter(
    sql: Sql,
    seq: number,
    retentionMs: number,
    limit: number,
  ): Promise<{ seq: number; isExpired: boolean }[]> {
    return sql.query(
      firstRowsSql(
        `SELECT seq, created_at < ${msFromNow('$2')} AS "isExpired" FROM events WHERE seq > $1 ORDER BY seq`,
        '$3',
      ),
      [seq, -retentionMs, limit],
    );
  }

  async remove(tx: Transaction, seqs: number[]): Promise<void> {
    await tx.orm((orm) => orm.delete(EventEntity, { seq: In(seqs) }));
  }

  async eraseReference(tx: Transaction, reference: string): Promise<number[]> {
    const named = `SELECT seq FROM events WHERE (type LIKE 'transaction.%' OR type LIKE 'withdrawal.%')
      AND data ->> 'reference' = ANY($1)
      ORDER BY data ->> 'reference'`;
    const rows = await tx.query<{ seq: number }>(
      `UPDATE events SET data = (data::jsonb || '{"reference": null}')::json
       WHERE seq = ANY(ARRAY(${allRowsSql(named)})) RETURNING seq`,
      [[reference]],
    );
    return rows.map(({ seq }) => seq);
  }

  horizon(sql: Sql): Promise<FeedPosition> {
    return sql.orm((orm) => orm.findOneByOrFail(FeedHorizonEntity, { singleton: true }));
  }

  lockHorizon(tx: Transaction, mode: 'SHARE' | 'UPDATE'): Promise<FeedPosition> {
    return queryOne(tx, `SELECT seq, created_at AS "createdAt" FROM feed_horizon FOR ${mode}`);
  }

  async advanceHorizon(tx: Transaction, seq: number): Promise<void> {
    await tx.query(
      `UPDATE feed_horizon SET seq = events.seq, created_at = events.created_at
       FROM events WHERE events.seq = $1 AND events.seq > feed_horizon.seq`,
      [seq],
    );
  }

  /** Finds the feed's end in one statement, so that pruning cannot come between its two reads. */
  end(sql: Sql): Promise<FeedPosition> {
    return queryOne(
      sql,
      `(SELECT seq, created_at AS "createdAt" FROM events ORDER BY seq DESC LIMIT 1)
       UNION ALL SELECT seq, created_at FROM feed_horizon ORDER BY seq DESC LIMIT 1`,
    );
  }

  async continuesFrom(sql: Sql, { seq, createdAt }: FeedPosition): Promise<boolean> {
    const rows = await sql.query(
      `SELECT FROM feed_horizon horizon
       WHERE (horizon.seq = $1 AND horizon.created_at = $2)
          OR (horizon.seq < $1 AND EXISTS (SELECT FROM events WHERE seq = $1 AND created_at = $2))`,
      [seq, createdAt],
    );
    return rows.length > 0;
  }
}
