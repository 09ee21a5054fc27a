import { Injectable } from '@nestjs/common';
import { type BlockRange, blockSpanSql } from '../chains';
import { columnsOf, msFromNow, type Sql, type Transaction } from '../../platform/database';
import type { BlockRef } from '../../providers';

/** The hash is null on a chain that cannot fork. */
export interface Cursor {
  height: number;
  hash: string | null;
}

export interface PollResult {
  head: number | null;
  error: string | null;
  /** Whether the error, if any, takes the chain down. */
  down: boolean;
}

/** The follower's own columns of `chains`, and the block hashes that it keeps. */
@Injectable()
export class CursorsRepository {
  async move(
    tx: Transaction,
    chainId: string,
    scanned: Cursor,
    confirmed: Cursor,
    head: number | null,
  ): Promise<void> {
    await tx.query(
      `UPDATE chains SET scanned_at = CASE WHEN scanned_height = $2 THEN scanned_at ELSE now() END,
         scanned_height = $2, scanned_hash = $3, confirmed_height = $4, confirmed_hash = $5,
         head_moved_at = CASE WHEN head_height = $6 THEN head_moved_at ELSE now() END, head_height = $6,
         status = CASE WHEN $6 IS NULL THEN 'STARTING' ELSE 'UP' END, last_error = NULL
       WHERE id = $1`,
      [chainId, scanned.height, scanned.hash, confirmed.height, confirmed.hash, head],
    );
  }

  /** Forgets the hashes above a height, and voids every page that is being read. */
  async beginRevision(tx: Transaction, chainId: string, keepUpTo: number): Promise<void> {
    await tx.query('DELETE FROM chain_blocks WHERE chain_id = $1 AND height > $2', [chainId, keepUpTo]);
    await tx.query('UPDATE chains SET revision = revision + 1, next_poll_at = now() WHERE id = $1', [
      chainId,
    ]);
  }

  /** Adds hashes, and drops those below the highest one at or under `floor`. */
  async keep(tx: Transaction, chainId: string, blocks: BlockRef[], floor: number): Promise<void> {
    if (blocks.length === 0) return;
    await tx.query(
      `WITH dropped AS (
         DELETE FROM chain_blocks WHERE chain_id = $1
           AND height < (SELECT max(height) FROM chain_blocks WHERE chain_id = $1 AND height <= $4)
       )
       INSERT INTO chain_blocks SELECT $1, unnest($2::bigint[]), unnest($3::text[]) ON CONFLICT DO NOTHING`,
      [chainId, ...columnsOf(blocks, 'height', 'hash'), floor],
    );
  }

  /** Highest first. */
  keptBelow(sql: Sql, chainId: string, height: number, limit: number): Promise<BlockRef[]> {
    return sql.query(
      'SELECT height, hash FROM chain_blocks WHERE chain_id = $1 AND height < $2 ORDER BY height DESC LIMIT $3',
      [chainId, height, limit],
    );
  }

  async addGap(tx: Transaction, chainId: string, { fromBlock, toBlock }: BlockRange): Promise<void> {
    await tx.query(`UPDATE chains SET gaps = gaps + ${blockSpanSql('$2', '$3')} WHERE id = $1`, [
      chainId,
      fromBlock,
      toBlock,
    ]);
  }

  async halt(tx: Transaction, chainId: string, reason: string): Promise<void> {
    await tx.query(
      `UPDATE chains SET status = 'HALTED', last_error = $2, revision = revision + 1 WHERE id = $1`,
      [chainId, reason],
    );
  }

  /** A chain whose head stands still is down too. */
  async recordPoll(
    tx: Transaction,
    chainId: string,
    { head, error, down }: PollResult,
    stallAfterMs: number,
  ): Promise<void> {
    const stands = `head_height IS NOT DISTINCT FROM coalesce($2, head_height)`;
    const stalled = `(${stands} AND head_moved_at < ${msFromNow('$5')})`;
    await tx.query(
      `UPDATE chains SET head_height = coalesce($2, head_height),
         head_moved_at = CASE WHEN ${stands} THEN head_moved_at ELSE now() END,
         status = CASE WHEN $4 OR ${stalled} THEN 'DOWN' WHEN $3::text IS NULL THEN 'UP' ELSE status END,
         last_error = coalesce($3, CASE WHEN ${stalled} THEN 'The head of the chain has stopped moving.' END)
       WHERE id = $1 AND status <> 'HALTED'`,
      [chainId, head, error, down, -stallAfterMs],
    );
  }

  async postpone(tx: Transaction, chainId: string, ms: number): Promise<void> {
    await tx.query(`UPDATE chains SET next_poll_at = ${msFromNow('$2')} WHERE id = $1`, [chainId, ms]);
  }
}
