import { Injectable } from '@nestjs/common';
import { filterSql, firstRowsSql, forEachSql, type Sql } from '../../../platform/database';
import { ADDRESSES_VIEW } from '../../accounts';
import { TRANSFERS_VIEW } from '../../ledger';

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

  /** By withdrawal id, the hash of the live transfer that it is credited as. */
  async creditedIn(sql: Sql, withdrawalIds: string[], revertedIds: string[]): Promise<Map<string, string>> {
    if (withdrawalIds.length === 0) return new Map();
    const credited = forEachSql(
      'unnest($1::uuid[]) wanted',
      'SELECT * FROM credited_withdrawals WHERE withdrawal_id = wanted',
    );
    const live = `SELECT withdrawal_id AS id, tx_hash AS "txHash" FROM ${TRANSFERS_VIEW} transfer
      WHERE id = transfer_id AND ${filterSql(`status <> 'REVERTED' AND id <> ALL($2::uuid[])`)}`;
    const rows = await sql.query<{ id: string; txHash: string }>(forEachSql(`(${credited}) credited`, live), [
      withdrawalIds,
      revertedIds,
    ]);
    return new Map(rows.map(({ id, txHash }) => [id, txHash]));
  }
}
