import { Injectable } from '@nestjs/common';
import { Any, IsNull, LessThan } from 'typeorm';
import {
  batchOf,
  epochMsSql,
  givenOnly,
  msFromNow,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { type Claimed, Leases } from '../../../platform/jobs';
import type { WatchState, WatchStatus, WatchStep } from '../watch-state';
import { WatchEntity } from './watch.entity';

export interface DueWatch extends WatchState {
  id: string;
  txHash: string;
  overdue: boolean;
  sinceLastChangeMs: number;
}

export type CheckedWatch = WatchStep & { id: string; delayMs: number };

export interface WatchFilter {
  chainId?: string;
  /** Any of these. */
  txHashes?: string[];
  status?: WatchStatus;
}

@Injectable()
export class WatchesRepository {
  constructor(private readonly leases: Leases) {}

  find(sql: Sql, id: string): Promise<WatchEntity | null> {
    return sql.orm((orm) => orm.findOneBy(WatchEntity, { id }));
  }

  /** Oldest first. */
  findByIds(sql: Sql, ids: string[]): Promise<WatchEntity[]> {
    return sql.orm((orm) => orm.find(WatchEntity, { where: { id: Any(ids) }, order: { seq: 'ASC' } }));
  }

  findByHashes(sql: Sql, chainId: string, txHashes: string[]): Promise<WatchEntity[]> {
    return sql.orm((orm) => orm.findBy(WatchEntity, { chainId, txHash: Any(txHashes) }));
  }

  /** Newest first. */
  list(
    sql: Sql,
    { txHashes, ...filter }: WatchFilter,
    beforeSeq: number | undefined,
    take: number,
  ): Promise<WatchEntity[]> {
    const where = givenOnly({
      ...filter,
      txHash: txHashes && Any(txHashes),
      seq: beforeSeq === undefined ? undefined : LessThan(beforeSeq),
    });
    return sql.orm((orm) => orm.find(WatchEntity, { where, order: { seq: 'DESC' }, take }));
  }

  countUnfinished(sql: Sql): Promise<number> {
    return sql.orm((orm) => orm.countBy(WatchEntity, { finishedAt: IsNull() }));
  }

  async remove(tx: Transaction, id: string): Promise<boolean> {
    return Boolean((await tx.orm((orm) => orm.delete(WatchEntity, { id }))).affected);
  }

  /** Starts watches, or starts expired ones anew. Gives the ids of the latter. */
  async start(tx: Transaction, chainId: string, txHashes: string[], ttlMs: number): Promise<string[]> {
    const rows = await tx.query<{ id: string; version: number }>(
      `INSERT INTO watched_transactions AS old (chain_id, tx_hash, expires_at) SELECT $1, unnest($2::text[]), ${msFromNow('$3')}
       ON CONFLICT (tx_hash, chain_id) DO UPDATE SET status = 'PENDING', version = old.version + 1, finished_at = NULL,
         expires_at = excluded.expires_at, next_check_at = now(), updated_at = now()
       WHERE old.status = 'EXPIRED' RETURNING id, version`,
      [chainId, txHashes, ttlMs],
    );
    return rows.filter(({ version }) => version > 1).map(({ id }) => id);
  }

  claim(chainId: string, limit: number): Promise<Claimed<DueWatch>[]> {
    return this.leases.claim({
      table: 'watched_transactions',
      where: 'chain_id = $1 AND finished_at IS NULL AND next_check_at <= now()',
      parameters: [chainId],
      orderBy: 'next_check_at',
      limit,
      returning: `id, tx_hash AS "txHash", status, block_height AS "blockHeight", block_hash AS "blockHash", sender AS from,
        nonce, replaced_by AS "replacedBy", error, expires_at <= now() AS overdue,
        ${epochMsSql('now() - updated_at')} AS "sinceLastChangeMs"`,
    });
  }

  /** Saves the outcome of look-ups, and releases the watches. */
  async save(tx: Transaction, watches: CheckedWatch[], ttlMs: number): Promise<void> {
    const { select, parameters } = batchOf(
      watches,
      {
        id: ['uuid', (watch) => watch.id],
        status: ['text', (watch) => watch.status],
        block_height: ['bigint', (watch) => watch.blockHeight],
        block_hash: ['text', (watch) => watch.blockHash],
        sender: ['text', (watch) => watch.from],
        nonce: ['bigint', (watch) => watch.nonce],
        replaced_by: ['text', (watch) => watch.replacedBy],
        error: ['text', (watch) => watch.error],
        changed: ['boolean', (watch) => watch.changed],
        restarts_ttl: ['boolean', (watch) => watch.restartsTtl],
        delay_ms: ['float8', (watch) => watch.delayMs],
      },
      [ttlMs],
    );
    await tx.query(
      `UPDATE watched_transactions old SET status = new.status, block_height = new.block_height, block_hash = new.block_hash,
         sender = new.sender, nonce = new.nonce, replaced_by = new.replaced_by, error = new.error,
         version = version + changed::integer, updated_at = CASE WHEN changed THEN now() ELSE updated_at END,
         expires_at = CASE WHEN restarts_ttl THEN ${msFromNow('$1')} ELSE expires_at END,
         finished_at = CASE WHEN new.status NOT IN ('PENDING', 'INCLUDED') THEN now() END,
         next_check_at = least(${msFromNow('delay_ms')}, CASE WHEN expires_at > now() THEN expires_at END),
         lease_epoch = NULL, lease_until = NULL
       FROM (${select}) new WHERE old.id = new.id`,
      parameters,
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
