import { Injectable } from '@nestjs/common';
import { filterSql, firstRowsSql, forEachSql, type Sql } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { TRANSFERS_VIEW } from '../../ledger';
import type { CreditedAs } from '../decision/verdict';

@Injectable()
export class DecisionFactsRepository {
  /** Those of the addresses that are also registered with a memo. */
  async withMemos(sql: Sql, chainId: string, addresses: string[]): Promise<Set<string>> {
    if (addresses.length === 0) return new Set();
    const withMemo = `SELECT address FROM ${ADDRESSES_VIEW} registered WHERE address = wanted AND chain_id = $1 AND memo > '' ORDER BY memo`;
    const rows = await sql.query<{ address: string }>(
      forEachSql('unnest($2::text[]) wanted', firstRowsSql(withMemo, 1)),
      [chainId, [...new Set(addresses)]],
    );
    return new Set(rows.map(({ address }) => address));
  }

  /** By withdrawal id. */
  async creditedAs(
    sql: Sql,
    withdrawalIds: string[],
    revertedIds: string[],
  ): Promise<Map<string, CreditedAs>> {
    if (withdrawalIds.length === 0) return new Map();
    const credited = forEachSql(
      'unnest($1::uuid[]) wanted',
      'SELECT * FROM credited_withdrawals WHERE withdrawal_id = wanted',
    );
    const live = `SELECT withdrawal_id AS "withdrawalId", id, tx_hash AS "txHash" FROM ${TRANSFERS_VIEW} transfer
      WHERE id = transfer_id AND ${filterSql(`status <> 'REVERTED' AND id <> ALL($2::uuid[])`)}`;
    const rows = await sql.query<CreditedAs & { withdrawalId: string }>(
      forEachSql(`(${credited}) credited`, live),
      [withdrawalIds, revertedIds],
    );
    return new Map(rows.map((row) => [row.withdrawalId, row]));
  }
}
