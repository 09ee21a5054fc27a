import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../../domain';
import { allOf, batchOf, Parameters, type Sql, type Transaction } from '../../../platform/database';
import type { BalanceKey, OpeningAmount, Scope } from '../balance';
import { addedSql, CHAIN_OF_BALANCE, isInScopeSql, OWNER } from './balance-sql';

export type OpeningPosition = [[assetId: number, height: number], address: string];

interface OpeningRow extends BalanceKey {
  addressId: string;
  accountId: string;
  rawAmount: string;
  blockHeight: number;
  blockTime: Date;
}

/** The changes that were committed since the last fold, one row each. */
const UNFOLDED = `unfolded AS MATERIALIZED (
  SELECT asset_id, unnest(addresses) AS address, unnest(heights) AS height, unnest(amounts) AS amount, unnest(pendings) AS pending
  FROM balance_changes WHERE asset_id = ANY($2))`;

/** What the next fold will add to the balance `b` for the heights that meet a condition. Its rows have that already. */
function unfoldedSql(condition: string): string {
  return `(SELECT coalesce(sum(amount), 0) AS amount, coalesce(sum(pending), 0) AS pending FROM unfolded
    WHERE (asset_id, address) = (b.asset_id, b.address) AND ${condition})`;
}

/**
 * A write works balances out anew from all of their rows, which for a busy address takes long. So a write takes only
 * the lock that a fold takes, and not the chain's, and allows for what is committed meanwhile.
 */
@Injectable()
export class OpeningsRepository {
  async set(tx: Transaction, chain: Chain, openings: OpeningAmount[]): Promise<void> {
    const { select, parameters } = batchOf(
      openings,
      {
        address: ['text', (each) => each.address],
        asset_id: ['integer', (each) => each.assetId],
        opening_amount: ['numeric', (each) => String(each.amount)],
        opening_height: ['bigint', (each) => each.height],
        time_ms: ['float8', (each) => each.timeMs],
      },
      [chain.id, assetIdsOf(chain)],
    );
    const replaced = 'amount, pending, unexplained, opening_height, opening_time, opening_amount';
    await tx.query(
      `WITH ${UNFOLDED} INSERT INTO balances (asset_id, address, last_height, last_time, ${replaced})
       SELECT asset_id, address, opening_height, to_timestamp(time_ms / 1000),
         opening_amount + later.amount - new_later.amount, later.pending - new_later.pending,
         opening_amount - early.amount + new_early.amount + new_early.pending, opening_height, to_timestamp(time_ms / 1000), opening_amount
       FROM (${select}) b, LATERAL ${addedSql(chain, '$1', 'block_height > b.opening_height')} later,
         LATERAL ${addedSql(chain, '$1', 'block_height <= b.opening_height')} early,
         LATERAL ${unfoldedSql('height > b.opening_height')} new_later, LATERAL ${unfoldedSql('height <= b.opening_height')} new_early
       WHERE NOT EXISTS (SELECT FROM adjustments WHERE (address, asset_id) = (b.address, b.asset_id))
       ON CONFLICT (asset_id, address) DO UPDATE SET (${replaced}) = (${replaced.replaceAll(/\w+/g, 'excluded.$&')})`,
      parameters,
    );
  }

  async dropFrom(tx: Transaction, chain: Chain, height: number, limit: number): Promise<number> {
    const dropped = await tx.query(
      `WITH ${UNFOLDED} UPDATE balances SET amount = all_rows.amount - new_rows.amount, pending = all_rows.pending - new_rows.pending, unexplained = 0,
         opening_height = NULL, opening_time = NULL, opening_amount = NULL
       FROM (SELECT asset_id, address, NULL::bigint AS opening_height FROM balances WHERE asset_id = ANY($2) AND opening_height >= $3 LIMIT $4) b,
         LATERAL ${addedSql(chain, '$1', 'true')} all_rows, LATERAL ${unfoldedSql('true')} new_rows
       WHERE (balances.asset_id, balances.address) = (b.asset_id, b.address) RETURNING 1`,
      [chain.id, assetIdsOf(chain), height, limit],
    );
    return dropped.length;
  }

  list(sql: Sql, scope: Scope, after: OpeningPosition | undefined, limit: number): Promise<OpeningRow[]> {
    const { bind, values } = new Parameters();
    const order = 'asset_id, opening_height, address';
    const where = allOf(
      `asset_id = ANY(${bind(scope.assets.map(({ asset }) => asset.id))}) AND opening_height IS NOT NULL`,
      isInScopeSql(scope, CHAIN_OF_BALANCE, bind),
      after && `(${order}) > (${after.flat().map(bind).join()})`,
    );
    return sql.query(
      `SELECT "addressId", "accountId", asset_id AS "assetId", address, opening_amount AS "rawAmount",
         opening_height AS "blockHeight", opening_time AS "blockTime"
       FROM (SELECT * FROM balances b WHERE ${where} ORDER BY ${order} LIMIT ${bind(limit)}) b, ${OWNER} ORDER BY ${order}`,
      values,
    );
  }
}
