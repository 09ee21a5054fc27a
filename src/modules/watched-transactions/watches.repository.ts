import { Injectable } from '@nestjs/common';
import { hashSpellings } from '../chains';
import {
  advisoryLockSql,
  columnsOf,
  msFromNow,
  queryOne,
  type Sql,
  type Transaction,
} from '../../platform/database';
import { type Claimed, Leases } from '../../platform/jobs';
import type { WatchState, WatchStep } from './watch-state';
import type { WatchDto, WatchesQuery } from './watches.dto';

const VIEW = `w.id, chain_id AS "chainId", tx_hash AS "txHash", w.status, w.block_height AS "blockHeight",
  CASE WHEN w.block_height IS NULL THEN 0
    ELSE greatest(1, (SELECT head_height FROM chains WHERE id = chain_id) - w.block_height + 1) END AS confirmations,
  w.sender AS from, w.nonce, w.replaced_by AS "replacedBy", w.error, expires_at AS "expiresAt", version,
  created_at AS "createdAt", updated_at AS "updatedAt"`;

export interface DueWatch extends WatchState {
  id: string;
  txHash: string;
  overdue: boolean;
  sinceLastChangeMs: number;
}

export type CheckedWatch = WatchStep & { id: string; delayMs: number };

@Injectable()
export class WatchesRepository {
  constructor(private readonly leases: Leases) {}

  /** Held by whoever adds watches, from the count to the commit, which makes the cap exact across replicas. */
  async lockCap(tx: Transaction): Promise<void> {
    await tx.query(advisoryLockSql('watchCap'));
  }

  async countUnfinished(sql: Sql): Promise<number> {
    return (
      await queryOne<{ count: number }>(
        sql,
        'SELECT count(*) FROM watched_transactions WHERE finished_at IS NULL',
      )
    ).count;
  }

  ofHashes(sql: Sql, chainId: string, txHashes: string[]): Promise<WatchDto[]> {
    return sql.query(`SELECT ${VIEW} FROM watched_transactions w WHERE chain_id = $1 AND tx_hash = ANY($2)`, [
      chainId,
      txHashes,
    ]);
  }

  /** Starts watches, or starts expired ones anew. */
  start(tx: Transaction, chainId: string, txHashes: string[], ttlMs: number): Promise<WatchDto[]> {
    return tx.query(
      `INSERT INTO watched_transactions AS w (chain_id, tx_hash, expires_at) SELECT $1, unnest($2::text[]), ${msFromNow('$3')}
       ON CONFLICT (tx_hash, chain_id) DO UPDATE SET status = 'PENDING', version = w.version + 1, finished_at = NULL,
         expires_at = excluded.expires_at, next_check_at = now(), updated_at = now()
       WHERE w.status = 'EXPIRED' RETURNING ${VIEW}`,
      [chainId, txHashes, ttlMs],
    );
  }

  async find(sql: Sql, id: string): Promise<WatchDto | undefined> {
    return (await sql.query<WatchDto>(`SELECT ${VIEW} FROM watched_transactions w WHERE id = $1`, [id]))[0];
  }

  list(
    sql: Sql,
    { chainId, txHash, status }: WatchesQuery,
    before: number | undefined,
    limit: number,
  ): Promise<(WatchDto & { seq: number })[]> {
    return sql.query(
      `SELECT seq, ${VIEW} FROM watched_transactions w
       WHERE ($1::text IS NULL OR chain_id = $1) AND ($2::text[] IS NULL OR tx_hash = ANY($2))
         AND ($3::text IS NULL OR status = $3) AND ($4::bigint IS NULL OR seq < $4)
       ORDER BY seq DESC LIMIT $5`,
      [chainId, txHash && hashSpellings(txHash), status, before, limit],
    );
  }

  async remove(tx: Transaction, id: string): Promise<boolean> {
    return (await tx.query('DELETE FROM watched_transactions WHERE id = $1 RETURNING id', [id])).length > 0;
  }

  claim(chainId: string, limit: number): Promise<Claimed<DueWatch>[]> {
    return this.leases.claim({
      table: 'watched_transactions',
      where: `chain_id = $1 AND finished_at IS NULL AND next_check_at <= now()
        AND (SELECT enabled AND status <> 'HALTED' FROM chains WHERE id = $1)`,
      parameters: [chainId],
      orderBy: 'next_check_at',
      limit,
      returning: `id, tx_hash AS "txHash", status, block_height AS "blockHeight", block_hash AS "blockHash", sender AS from,
        nonce, replaced_by AS "replacedBy", error, expires_at <= now() AS overdue,
        (extract(epoch FROM now() - updated_at) * 1000)::float8 AS "sinceLastChangeMs"`,
    });
  }

  /** Saves the outcome of look-ups and releases the watches. Gives those that changed. */
  save(tx: Transaction, watches: CheckedWatch[], ttlMs: number): Promise<WatchDto[]> {
    return tx.query(
      `WITH new AS (
         SELECT * FROM unnest($2::uuid[], $3::text[], $4::bigint[], $5::text[], $6::text[], $7::bigint[], $8::text[],
           $9::text[], $10::boolean[], $11::boolean[], $12::float8[])
           AS new (id, status, block_height, block_hash, sender, nonce, replaced_by, error, changed, new_term, delay_ms)
       ), saved AS (
         UPDATE watched_transactions w SET status = new.status, block_height = new.block_height, block_hash = new.block_hash,
           sender = new.sender, nonce = new.nonce, replaced_by = new.replaced_by, error = new.error,
           version = version + changed::integer, updated_at = CASE WHEN changed THEN now() ELSE updated_at END,
           expires_at = CASE WHEN new_term THEN ${msFromNow('$1')} ELSE expires_at END,
           finished_at = CASE WHEN new.status NOT IN ('PENDING', 'INCLUDED') THEN now() END,
           next_check_at = least(${msFromNow('delay_ms')}, CASE WHEN expires_at > now() THEN expires_at END),
           lease_epoch = NULL, lease_until = NULL
         FROM new WHERE w.id = new.id RETURNING w.*, changed
       )
       SELECT ${VIEW} FROM saved w WHERE changed ORDER BY seq`,
      [
        ttlMs,
        ...columnsOf(
          watches,
          'id',
          'status',
          'blockHeight',
          'blockHash',
          'from',
          'nonce',
          'replacedBy',
          'error',
        ),
        ...columnsOf(watches, 'changed', 'newTerm', 'delayMs'),
      ],
    );
  }

  async prune(sql: Sql, retentionMs: number, limit: number): Promise<number> {
    const rows = await sql.query(
      `DELETE FROM watched_transactions WHERE id IN (
         SELECT id FROM watched_transactions WHERE finished_at < ${msFromNow('$1')} LIMIT $2 FOR UPDATE SKIP LOCKED
       ) RETURNING id`,
      [-retentionMs, limit],
    );
    return rows.length;
  }
}
