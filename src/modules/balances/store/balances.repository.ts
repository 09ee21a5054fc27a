import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../../domain';
import {
  allOf,
  batchOf,
  firstRowsSql,
  Parameters,
  queryOne,
  type Sql,
  type Transaction,
} from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import type { BalanceKey, Standing } from '../balance';
import { addedSql } from './added-sql';
import { storedSql, withChangedSql } from './balance-sql';
import { CHAIN_OF_BALANCE, isNarrow, OWNER } from './scope-sql';
import { balancesSql, pastTotalSql, type Selection, withChangedInScopeSql } from './selection-sql';

export type BalancePosition = [assetId: number, [address: string, amount: string]];

/** In base units. */
export interface Amounts {
  amount: string;
  pending: string;
  /** The chain's confirmed block or, where it has none, the highest block that was reported. */
  height: number;
}

type BalanceRow = BalanceKey & Amounts & { addressId: string; accountId: string; externalRef: string | null };
type TotalRow = Amounts & { assetId: number; addresses: number; unknownAddresses: number };

const UNTOUCHED: Standing = { expected: 0n, held: 0n, adjustedHeight: null, unexplainedHeight: null };

const HEIGHT = `coalesce((SELECT confirmed_height FROM ${CHAINS_VIEW} chain WHERE id = ${CHAIN_OF_BALANCE}), last_height) AS height`;

/**
 * Each read is one statement, so that it sees a commit's transfers and their changes either both or neither. It needs a
 * transaction, where JIT is off: compiling look-ups that mostly never run would take a second.
 */
@Injectable()
export class BalancesRepository {
  async list(
    tx: Transaction,
    selection: Selection,
    after: BalancePosition | undefined,
    limit: number,
  ): Promise<BalanceRow[]> {
    const [afterAsset = -1, [address, amount] = []] = after ?? [];
    const assets = selection.assets.filter(({ asset }) => asset.id >= afterAsset);
    if (assets.length === 0) return [];
    const narrow = await isNarrow(tx, selection);
    const { bind, values } = new Parameters();
    // In the order of addresses, a page would pass over all that are below `min`. No index has a past amount.
    const isLargestFirst = !selection.moment && assets.some(({ min }) => min !== undefined);
    const inAsset = isLargestFirst ? 'amount DESC, address DESC' : 'address';
    const order = `ORDER BY asset_id, ${inAsset}`;
    const count = bind(limit);
    const isAfterSql = (): string =>
      isLargestFirst
        ? `(amount, address) < (${bind(amount)}, ${bind(address)})`
        : `address > ${bind(address)}`;
    const parts = assets.flatMap((each) => {
      const isAfter = each.asset.id === afterAsset && isAfterSql();
      return balancesSql(selection, each, narrow, bind).map(
        (part) =>
          `(${firstRowsSql(`SELECT * FROM (${part}) part WHERE ${allOf('is_known', isAfter)} ORDER BY ${inAsset}`, count)})`,
      );
    });
    return tx.query(
      `${withChangedInScopeSql({ ...selection, assets }, narrow, bind)}
       SELECT asset_id AS "assetId", address, amount, pending, ${HEIGHT}, owner.*
       FROM (${parts.join(' UNION ALL ')} ${order} LIMIT ${count}) b, ${OWNER} ${order}`,
      values,
    );
  }

  async totals(tx: Transaction, selection: Selection): Promise<TotalRow[]> {
    const { assets, moment, accountId, address } = selection;
    if (assets.length === 0) return [];
    const { bind, values } = new Parameters();
    // A total needs all of an account's addresses, however many they are.
    const narrow = accountId !== undefined || address !== undefined;
    const parts = assets.flatMap((each) =>
      moment && !narrow && each.min === undefined
        ? pastTotalSql(each, moment, bind)
        : balancesSql(selection, each, narrow, bind),
    );
    const sum = (column: string): string =>
      `coalesce(sum(${column}) FILTER (WHERE is_known IS NOT FALSE), 0) AS ${column}`;
    return tx.query(
      `${withChangedInScopeSql(selection, narrow, bind)}
       SELECT asset_id AS "assetId", amount, pending, ${HEIGHT}, addresses, unknown AS "unknownAddresses" FROM (
         SELECT asset_id, ${sum('amount')}, ${sum('pending')}, max(last_height) AS last_height,
           count(*) FILTER (WHERE is_known) AS addresses, count(*) FILTER (WHERE NOT is_known) AS unknown
         FROM (${parts.join(' UNION ALL ')}) parts GROUP BY 1
       ) b WHERE addresses + unknown > 0 ORDER BY 1`,
      values,
    );
  }

  async standings(
    tx: Transaction,
    chain: Chain,
    wanted: (BalanceKey & { blockHeight: number })[],
  ): Promise<Standing[]> {
    if (wanted.length === 0) return [];
    const { select, parameters } = batchOf(
      wanted.map((each, place) => ({ ...each, place })),
      {
        place: ['integer', (each) => each.place],
        asset_id: ['integer', (each) => each.assetId],
        address: ['text', (each) => each.address],
        height: ['bigint', (each) => each.blockHeight],
      },
      [chain.id, assetIdsOf(chain)],
    );
    const figures = 'amount, pending, unexplained, last_height, opening_height';
    // A full join is never run as a loop, which would compare each wanted balance with each changed one.
    const current = `SELECT place, height, asset_id, address, figures.*
      FROM (SELECT * FROM (${select}) wanted FULL JOIN changed USING (asset_id, address) OFFSET 0) pair, LATERAL (
        SELECT ${figures} WHERE pair.amount IS NOT NULL
        UNION ALL SELECT * FROM ${storedSql('pair.asset_id', 'pair.address', figures)} stored WHERE pair.amount IS NULL
      ) figures WHERE place IS NOT NULL OFFSET 0`;
    const rows = await tx.query<
      Omit<Standing, 'expected' | 'held'> & { place: number; expected: string; held: string }
    >(
      `${withChangedSql('$2')}
       SELECT place, b.amount + b.pending - later.amount - later.pending AS expected, b.pending - later.pending AS held,
         (SELECT max(block_height) FROM adjustments WHERE (address, asset_id) = (b.address, b.asset_id)) AS "adjustedHeight",
         CASE WHEN b.unexplained <> 0 THEN b.opening_height END AS "unexplainedHeight"
       FROM (${current}) b, LATERAL ${addedSql(chain, '$1', { measure: 'height', value: 'b.height' }, 'b.last_height > b.height')} later`,
      parameters,
    );
    const standings = wanted.map(() => UNTOUCHED);
    for (const { place, expected, held, ...heights } of rows)
      standings[place] = { expected: BigInt(expected), held: BigInt(held), ...heights };
    return standings;
  }

  /** With the order, the planner goes to the index, and does not scan the table for an asset that has no row. */
  async anyOfAsset(sql: Sql, assetId: number): Promise<boolean> {
    const { any } = await queryOne<{ any: boolean }>(
      sql,
      `SELECT (SELECT address FROM balances WHERE asset_id = (SELECT $1::integer) ORDER BY address LIMIT 1) IS NOT NULL
         OR EXISTS (SELECT FROM balance_changes WHERE asset_id = $1) AS any`,
      [assetId],
    );
    return any;
  }
}
