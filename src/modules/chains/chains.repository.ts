import { Injectable } from '@nestjs/common';
import type { Sql, Transaction } from '../../platform/database';
import type { Asset, BlockRange, ChainState } from './chain';

/** SQL for an int8multirange as a JSON list of `BlockRange`. */
export function blockRangesSql(column: string): string {
  return `(SELECT coalesce(json_agg(json_build_object('fromBlock', lower(span), 'toBlock', upper(span) - 1)), '[]')
           FROM unnest(${column}) span)`;
}

/** SQL for the int8multirange of the blocks between two parameters, both included. */
export function blockSpanSql(from: string, to: string): string {
  return `int8multirange(int8range(${from}, greatest(${from}, ${to}::bigint + 1)))`;
}

const COLUMNS = `id, enabled, status, last_error AS "lastError", head_height AS "headHeight",
  scanned_height AS "scannedHeight", scanned_hash AS "scannedHash", scanned_at AS "scannedAt",
  confirmed_height AS "confirmedHeight", confirmed_hash AS "confirmedHash", revision,
  ${blockRangesSql('gaps')} AS gaps`;

@Injectable()
export class ChainsRepository {
  findAll(sql: Sql, ids: string[]): Promise<ChainState[]> {
    return sql.query(`SELECT ${COLUMNS} FROM chains WHERE id = ANY($1) ORDER BY id COLLATE "C"`, [ids]);
  }

  /** Always in one order, so that two transactions over several chains cannot deadlock. */
  lockAll(tx: Transaction, ids: string[]): Promise<ChainState[]> {
    return tx.query(
      `SELECT ${COLUMNS} FROM chains WHERE id = ANY($1) ORDER BY id COLLATE "C" FOR NO KEY UPDATE`,
      [ids],
    );
  }

  assetsOf(sql: Sql, chainId: string): Promise<Asset[]> {
    return sql.query(
      'SELECT id, symbol, contract, native, decimals, enabled FROM assets WHERE chain_id = $1 ORDER BY id',
      [chainId],
    );
  }

  /** Also voids the follower's lease, so that it writes nothing more for a chain that was just disabled. */
  async setEnabled(sql: Sql, id: string, enabled: boolean): Promise<void> {
    await sql.query(
      `UPDATE chains SET enabled = $2, lease_epoch = NULL, lease_until = NULL, next_poll_at = now(), scanned_at = now()
       WHERE id = $1 AND enabled <> $2`,
      [id, enabled],
    );
  }

  async raiseHead(tx: Transaction, id: string, height: number): Promise<void> {
    await tx.query('UPDATE chains SET head_height = greatest(head_height, $2) WHERE id = $1', [id, height]);
  }

  async setProviderError(sql: Sql, id: string, error: string | null): Promise<void> {
    await sql.query(
      `UPDATE chains SET status = $2, last_error = $3
       WHERE id = $1 AND status <> 'HALTED' AND (status, last_error) IS DISTINCT FROM ($2, $3)`,
      [id, error === null ? 'UP' : 'DOWN', error],
    );
  }

  async clearGaps(tx: Transaction, id: string, { fromBlock, toBlock }: BlockRange): Promise<void> {
    await tx.query(`UPDATE chains SET gaps = gaps - ${blockSpanSql('$2', '$3')} WHERE id = $1`, [
      id,
      fromBlock,
      toBlock,
    ]);
  }
}
