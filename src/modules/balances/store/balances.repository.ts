import { Injectable } from '@nestjs/common';
import { assetIdsOf, type Chain } from '../../../domain';
import { allOf, batchOf, Parameters, queryOne, type Sql } from '../../../platform/database';
import { CHAINS_VIEW } from '../../chains';
import type { AssetOnChain, BalanceKey, Moment, Scope, Standing } from '../balance';
import { addedSql, CHAIN_OF_BALANCE, CURRENT, isInScopeSql, OWNER, withCurrentSql } from './balance-sql';

export type BalancePosition = [assetId: number, [address: string, amount: string]];

export interface Selection extends Scope {
  assets: (AssetOnChain & { min?: bigint })[];
  /** By default now. */
  moment?: Moment;
}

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

/** Each read is one statement, so that it sees a commit's transfers and their changes either both or neither. */
@Injectable()
export class BalancesRepository {
  async list(
    sql: Sql,
    selection: Selection,
    after: BalancePosition | undefined,
    limit: number,
  ): Promise<BalanceRow[]> {
    const [afterAsset = -1, [address, amount] = []] = after ?? [];
    const assets = selection.assets.filter(({ asset }) => asset.id >= afterAsset);
    if (assets.length === 0) return [];
    const { bind, values } = new Parameters();
    // In the order of addresses, a page would pass over all that are below `min`. No index has a past amount.
    const isLargestFirst = !selection.moment && assets.some(({ min }) => min !== undefined);
    const order = `ORDER BY asset_id, ${isLargestFirst ? 'amount DESC, address DESC' : 'address'}`;
    const first = `${order} LIMIT ${bind(limit)}`;
    const isAfterSql = (): string =>
      isLargestFirst
        ? `(amount, address) < (${bind(amount)}, ${bind(address)})`
        : `address > ${bind(address)}`;
    const parts = assets.flatMap((each) => {
      const isAfter = each.asset.id === afterAsset && isAfterSql();
      return selectSql(selection, each, bind).map(
        (part) => `(SELECT * FROM (${part}) part WHERE ${allOf('is_known', isAfter)} ${first})`,
      );
    });
    return sql.query(
      `${withCurrentSql(bind(assets.map(({ asset }) => asset.id)))}
       SELECT asset_id AS "assetId", address, amount, pending, ${HEIGHT}, owner.*
       FROM (${parts.join(' UNION ALL ')} ${first}) b, ${OWNER} ${order}`,
      values,
    );
  }

  async totals(sql: Sql, selection: Selection): Promise<TotalRow[]> {
    if (selection.assets.length === 0) return [];
    const { bind, values } = new Parameters();
    const parts = selection.assets.flatMap((each) => selectSql(selection, each, bind));
    const sum = (column: string): string =>
      `coalesce(sum(${column}) FILTER (WHERE is_known), 0) AS ${column}`;
    return sql.query(
      `${withCurrentSql(bind(selection.assets.map(({ asset }) => asset.id)))}
       SELECT asset_id AS "assetId", amount, pending, ${HEIGHT}, addresses, unknown AS "unknownAddresses" FROM (
         SELECT asset_id, ${sum('amount')}, ${sum('pending')}, max(last_height) AS last_height,
           count(*) FILTER (WHERE is_known) AS addresses, count(*) FILTER (WHERE NOT is_known) AS unknown
         FROM (${parts.join(' UNION ALL ')}) parts GROUP BY 1
       ) b ORDER BY 1`,
      values,
    );
  }

  async standings(
    sql: Sql,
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
    const parts = CURRENT.map(
      (
        source,
      ) => `SELECT place, b.amount + b.pending - later.amount - later.pending AS expected, b.pending - later.pending AS held,
          (SELECT max(block_height) FROM adjustments WHERE (address, asset_id) = (b.address, b.asset_id)) AS "adjustedHeight",
          CASE WHEN b.unexplained <> 0 THEN b.opening_height END AS "unexplainedHeight"
        FROM wanted JOIN ${source} b ON (b.asset_id, b.address) = (wanted.asset_id, wanted.address),
          LATERAL ${addedSql(chain, '$1', 'block_height > wanted.height', 'b.last_height > wanted.height')} later`,
    );
    const rows = await sql.query<
      Omit<Standing, 'expected' | 'held'> & { place: number; expected: string; held: string }
    >(`${withCurrentSql('$2')}, wanted AS (${select}) ${parts.join(' UNION ALL ')}`, parameters);
    const standings = wanted.map(() => UNTOUCHED);
    for (const { place, expected, held, ...heights } of rows)
      standings[place] = { expected: BigInt(expected), held: BigInt(held), ...heights };
    return standings;
  }

  /** With `min`, the planner goes to the index, and does not scan the table for an asset that has no row. */
  async anyOfAsset(sql: Sql, assetId: number): Promise<boolean> {
    const { any } = await queryOne<{ any: boolean }>(
      sql,
      `SELECT (SELECT min(address) FROM balances WHERE asset_id = $1) IS NOT NULL
         OR EXISTS (SELECT FROM balance_changes WHERE asset_id = $1) AS any`,
      [assetId],
    );
    return any;
  }
}

/** One asset's balances, in the parts of `CURRENT`.  Each asset has its own, so that each can be read from an index. */
function selectSql(
  selection: Selection,
  { chain, asset, min }: Selection['assets'][number],
  bind: Parameters['bind'],
): string[] {
  const { moment, accountId } = selection;
  const chainId = moment || accountId ? `${bind(chain.id)}::text` : '';
  const { amount, pending, isKnown, join } = moment ? pastSql(chain, chainId, moment, bind) : NOW;
  const where = allOf(
    `b.asset_id = ${bind(asset.id)}`,
    isInScopeSql(selection, chainId, bind),
    min !== undefined && `(${amount} >= ${bind(String(min))} OR NOT ${isKnown})`,
  );
  return CURRENT.map(
    (
      source,
    ) => `SELECT b.asset_id, b.address, ${amount} AS amount, ${pending} AS pending, b.last_height, ${isKnown} AS is_known
      FROM ${source} b ${join} WHERE ${where}`,
  );
}

const NOW = { amount: 'b.amount', pending: 'b.pending', isKnown: 'true', join: '' };

/** A past balance is today's, less what came later. Before an opening amount it is known only if the rows explain that. */
function pastSql(chain: Chain, chainId: string, moment: Moment, bind: Parameters['bind']): typeof NOW {
  const [measure, value] = 'height' in moment ? ['height', bind(moment.height)] : ['time', bind(moment.time)];
  return {
    amount: 'b.amount - later.amount',
    pending: 'b.pending - later.pending',
    isKnown: `(b.unexplained = 0 OR b.opening_${measure} <= ${value})`,
    join: `, LATERAL ${addedSql(chain, chainId, `block_${measure} > ${value}`, `b.last_${measure} > ${value}`)} later`,
  };
}
