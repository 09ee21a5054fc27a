import { Injectable } from '@nestjs/common';
import { advisoryLockSql, batchOf, queryOne, type Sql, type Transaction } from '../../platform/database';
import type { NewEvent, StoredEvent } from './event';

const COLUMNS = 'seq, id, type, created_at AS "createdAt", transfer_id AS "transferId", confirmations, data';

/** A place in the feed. The time tells an event from one that got its number after a restore. */
export interface FeedPosition {
  seq: number;
  createdAt: Date;
}

@Injectable()
export class EventsRepository {
  /** The lock lasts until the commit, so numbers become visible in order and a reader never passes one. */
  async insert(tx: Transaction, events: NewEvent[]): Promise<void> {
    const { select, parameters } = batchOf(events, {
      id: ['uuid', (event) => event.id],
      type: ['text', (event) => event.type],
      transfer_id: ['uuid', (event) => event.transferId],
      confirmations: ['bigint', (event) => event.confirmations],
      data: ['json', (event) => event.data && JSON.stringify(event.data)],
    });
    await tx.query(advisoryLockSql('outbox'));
    await tx.query(`INSERT INTO events (id, type, transfer_id, confirmations, data) ${select}`, parameters);
  }

  listAfter(sql: Sql, seq: number, limit: number): Promise<StoredEvent[]> {
    return sql.query(`SELECT ${COLUMNS} FROM events WHERE seq > $1 ORDER BY seq LIMIT $2`, [seq, limit]);
  }

  findAll(sql: Sql, seqs: number[]): Promise<StoredEvent[]> {
    return sql.query(`SELECT ${COLUMNS} FROM events WHERE seq = ANY($1)`, [seqs]);
  }

  horizon(sql: Sql): Promise<FeedPosition> {
    return queryOne(sql, 'SELECT seq, created_at AS "createdAt" FROM feed_horizon');
  }

  end(sql: Sql): Promise<FeedPosition> {
    return queryOne(
      sql,
      `(SELECT seq, created_at AS "createdAt" FROM events ORDER BY seq DESC LIMIT 1)
       UNION ALL SELECT seq, created_at FROM feed_horizon ORDER BY seq DESC LIMIT 1`,
    );
  }

  /** Whether this database issued the position, and still has everything after it. */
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
