import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../../domain';
import {
  batchOf,
  firstRowsSql,
  forEachSql,
  Parameters,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import type { BalanceKey, OpeningAmount, Scope } from '../balance';
import { addedSql, EVER } from './added-sql';
import { OWNER, pageInScopeSql } from './scope-sql';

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

const REPLACED = 'amount, pending, unexplained, opening_height, opening_time, opening_amount';

/** Stores the rows of a SELECT. A conflict finds each by its key, where an UPDATE would have to plan a join. */
function replaceSql(select: string): string {
  return `WITH ${UNFOLDED} INSERT INTO balances (asset_id, address, last_height, last_time, ${REPLACED}) ${select}
    ON CONFLICT (asset_id, address) DO UPDATE SET (${REPLACED}) = (${REPLACED.replaceAll(/\w+/g, 'excluded.$&')})`;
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
    await tx.query(
      replaceSql(`SELECT asset_id, address, opening_height, to_timestamp(time_ms / 1000),
         opening_amount + later.amount - new_later.amount, later.pending - new_later.pending,
         opening_amount - (all_rows.amount - later.amount) + new_early.amount + new_early.pending,
         opening_height, to_timestamp(time_ms / 1000), opening_amount
       FROM (${select}) b, LATERAL ${addedSql(chain, '$1', { measure: 'height', value: 'b.opening_height' })} later,
         LATERAL ${addedSql(chain, '$1', EVER)} all_rows,
         LATERAL ${unfoldedSql('height > b.opening_height')} new_later, LATERAL ${unfoldedSql('height <= b.opening_height')} new_early
       WHERE NOT EXISTS (SELECT FROM adjustments WHERE (address, asset_id) = (b.address, b.asset_id) OFFSET 0)`),
      parameters,
    );
  }

  async dropFrom(tx: Transaction, chain: Chain, height: number, limit: number): Promise<number> {
    const ofAsset = `SELECT asset_id, address, last_height, last_time, NULL::bigint AS opening_height FROM balances
      WHERE asset_id = asset.id AND opening_height >= (SELECT $3::bigint) ORDER BY balances.opening_height`;
    const opened = forEachSql('unnest($2::integer[]) asset (id)', firstRowsSql(ofAsset, '$4'));
    const dropped = await tx.query(
      `${replaceSql(`SELECT asset_id, address, last_height, last_time,
         all_rows.amount - new_rows.amount, all_rows.pending - new_rows.pending, 0, NULL, NULL, NULL
       FROM (${opened} LIMIT $4) b, LATERAL ${addedSql(chain, '$1', EVER)} all_rows, LATERAL ${unfoldedSql('true')} new_rows`)} RETURNING 1`,
      [chain.id, assetIdsOf(chain), height, limit],
    );
    return dropped.length;
  }

  async list(
    sql: Sql,
    scope: Scope,
    after: OpeningPosition | undefined,
    limit: number,
  ): Promise<OpeningRow[]> {
    const [[afterAsset, height], address] = after ?? [[-1, 0], ''];
    const assets = scope.assets.filter(({ asset }) => asset.id >= afterAsset);
    if (assets.length === 0) return [];
    const { bind, values } = new Parameters();
    const order = 'asset_id, opening_height, address';
    const where = (assetId: number): string =>
      assetId === afterAsset
        ? `opening_height IS NOT NULL AND (opening_height, address) > (${bind(height)}, ${bind(address)})`
        : 'opening_height IS NOT NULL';
    const page = await pageInScopeSql(
      sql,
      { ...scope, assets },
      { table: 'balances', where, order, limit },
      bind,
    );
    return sql.query(
      `SELECT "addressId", "accountId", asset_id AS "assetId", address, opening_amount AS "rawAmount",
         opening_height AS "blockHeight", opening_time AS "blockTime"
       FROM (${page}) b, ${OWNER} ORDER BY ${order}`,
      values,
    );
  }
}
