import { Injectable } from '@nestjs/common';
import type { Chain } from '../../../domain';
import { filterSql, firstRowsSql, type Sql } from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';
import { CHAINS_VIEW } from '../../chains';
import { paidOutSinceSql } from '../../ledger';
import type { StoredWithdrawal } from '../withdrawal';
import { wholeSql } from './withdrawals.repository';

/** A transaction in which one of our addresses paid. `payee` is null if it had several. */
export interface PaidOut {
  txHash: string;
  height: number;
  payee: string | null;
}

/** Finds the withdrawals whose attempts are all void, and the payments that may be theirs all the same. */
@Injectable()
export class SearchesRepository {
  constructor(private readonly look: SharedLook) {}

  /** The readable chains among these whose follower has reached the block that a search waits for. */
  chainsWithDue(chainIds: string[]): Promise<string[]> {
    return this.look.ids(
      `SELECT id FROM ${CHAINS_VIEW} chain WHERE id = ANY($1) AND is_readable AND scanned_height >= (
         SELECT search_height FROM withdrawals WHERE chain_id = chain.id AND search_height IS NOT NULL
         ORDER BY search_height LIMIT 1)`,
      [chainIds],
    );
  }

  /** Leaves out those that begin before `searchableFrom` their asset, which would else fill the limit for as long as they wait. */
  due(
    sql: Sql,
    { id, scannedHeight }: Chain,
    searchableFrom: Record<number, number>,
    limit: number,
  ): Promise<StoredWithdrawal[]> {
    const due = `SELECT id FROM withdrawals WHERE chain_id = $1 AND search_height <= $2
      AND ${filterSql('since_height >= ($3::jsonb ->> asset_id::text)::bigint')} ORDER BY search_height`;
    return sql.query(wholeSql(firstRowsSql(due, limit)), [
      id,
      scannedHeight ?? -1,
      JSON.stringify(searchableFrom),
    ]);
  }

  paidOutTo(sql: Sql, assetId: number, fromBlock: number, payees: string[]): Promise<PaidOut[]> {
    return sql.query(
      `SELECT DISTINCT tx_hash AS "txHash", block_height AS height, counterparty AS payee
       FROM (${paidOutSinceSql('$1', '$2')}) paid_out
       WHERE counterparty IN (SELECT unnest($3::text[])) OR counterparty IS NULL`,
      [assetId, fromBlock, payees],
    );
  }
}
