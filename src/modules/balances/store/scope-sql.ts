// Parts of statements that tie balances to their owners. Each calls the balance that it is about `b`.
import {
  allOf,
  filterSql,
  firstRowsSql,
  forEachSql,
  type Parameters,
  type Sql,
} from '../../../platform/database';
import { ACCOUNTS_VIEW, ADDRESSES_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import type { AssetOnChain, Scope } from '../balance';

type Table = 'balances' | 'adjustments';

interface PageQuery {
  table: Table;
  where: (assetId: number) => string;
  /** That of an index, which may start with the asset. */
  order: string;
  limit: number;
}

/** Up to this many addresses, a page looks up all of an account's. Beyond, it reads in its order and skips other people's. */
const MAX_LOOK_UPS = 10_000;

export const CHAIN_OF_BALANCE = `(SELECT chain_id FROM ${ASSETS_VIEW} asset WHERE id = b.asset_id)`;

/** Gives `addressId`, `accountId` and `externalRef`. */
export const OWNER = `LATERAL (
  SELECT id AS "addressId", account_id AS "accountId", (SELECT external_ref FROM ${ACCOUNTS_VIEW} account WHERE id = account_id) AS "externalRef"
  FROM ${ADDRESSES_VIEW} a WHERE a.address = b.address AND a.chain_id = ${CHAIN_OF_BALANCE} AND memo = '' LIMIT 1
) owner`;

/** Whether the scope has so few addresses that their rows are best looked up one by one. */
export async function isNarrow(sql: Sql, { accountId, address }: Scope): Promise<boolean> {
  if (address !== undefined) return true;
  if (!accountId) return false;
  const beyond = await sql.query(
    `SELECT FROM ${ADDRESSES_VIEW} a WHERE account_id = $1 ORDER BY seq OFFSET ${MAX_LOOK_UPS} LIMIT 1`,
    [accountId],
  );
  return beyond.length === 0;
}

/** The addresses of a narrow scope. Their rows must still pass `isInScopeSql`. */
export function addressesSql({ assets, accountId, address }: Scope, bind: Parameters['bind']): string {
  if (address !== undefined) return `SELECT ${bind(address)}::text AS address`;
  const isBare = `chain_id = ANY(${bind(assets.map(({ chain }) => chain.id))}) AND memo = ''`;
  return `SELECT address FROM ${ADDRESSES_VIEW} a WHERE account_id = ${bind(accountId)} AND ${filterSql(isBare)}`;
}

/** One asset's rows of `table` at those addresses. */
export function lookedUpSql(
  table: Table,
  scope: Scope,
  each: AssetOnChain,
  bind: Parameters['bind'],
): string {
  const addresses = addressesSql({ ...scope, assets: [each] }, bind);
  const lookUp = `SELECT * FROM ${table} WHERE asset_id = ${bind(each.asset.id)} AND address = wanted.address`;
  return `(${forEachSql(`(${addresses}) wanted`, lookUp)})`;
}

/** Whether `b` is at the scope's address, and at one of its account's. */
export function isInScopeSql(
  { accountId, address }: Scope,
  { chain }: AssetOnChain,
  bind: Parameters['bind'],
): string {
  const owner = (): string =>
    `(SELECT account_id FROM ${ADDRESSES_VIEW} a WHERE a.address = b.address AND chain_id = ${bind(chain.id)} AND memo = '')`;
  return allOf(
    address !== undefined && `b.address = ${bind(address)}`,
    // Of a bare comparison the planner would expect so few rows that it sorts them all for a page.
    accountId && `coalesce(${owner()} = ${bind(accountId)}, false)`,
  );
}

/** The first rows of a table in a scope that has assets. Each asset's are read apart, in their index's order. */
export async function pageInScopeSql(
  sql: Sql,
  scope: Scope,
  { table, where, order, limit }: PageQuery,
  bind: Parameters['bind'],
): Promise<string> {
  const narrow = await isNarrow(sql, scope);
  const count = bind(limit);
  const parts = scope.assets.map((each) => {
    const source = narrow ? lookedUpSql(table, scope, each, bind) : table;
    const conditions = allOf(
      `asset_id = (SELECT ${bind(each.asset.id)}::integer)`,
      where(each.asset.id),
      isInScopeSql(scope, each, bind),
    );
    return `(${firstRowsSql(`SELECT * FROM ${source} b WHERE ${conditions} ORDER BY ${order}`, count)})`;
  });
  return `SELECT * FROM (${parts.join(' UNION ALL ')}) parts ORDER BY ${order} LIMIT ${count}`;
}
