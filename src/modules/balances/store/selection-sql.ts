// The balances that a request selects, now or in the past. The statement must start with `withChangedInScopeSql`.
import { allOf, type Parameters } from '../../../platform/database';
import type { Since } from '../../ledger';
import type { AssetOnChain, Moment, Scope } from '../balance';
import { addedSql, addedToAllSql } from './added-sql';
import { currentSql, withChangedSql } from './balance-sql';
import { addressesSql, isInScopeSql, lookedUpSql } from './scope-sql';

type SelectedAsset = AssetOnChain & { min?: bigint };
type Bind = Parameters['bind'];

export interface Selection extends Scope {
  assets: SelectedAsset[];
  /** By default now. */
  moment?: Moment;
}

const NOW = { amount: 'b.amount', pending: 'b.pending', isKnown: 'true', join: '' };

export function withChangedInScopeSql(scope: Scope, isNarrow: boolean, bind: Bind): string {
  const assetIds = bind(scope.assets.map(({ asset }) => asset.id));
  return withChangedSql(assetIds, isNarrow ? addressesSql(scope, bind) : undefined);
}

/** One asset's balances, in the parts of `currentSql`. Each asset has its own, so that each can be read from an index. */
export function balancesSql(
  selection: Selection,
  each: SelectedAsset,
  isNarrow: boolean,
  bind: Bind,
): string[] {
  const { moment } = selection;
  const { amount, pending, isKnown, join } = moment ? pastSql(each, sinceOf(moment, bind), bind) : NOW;
  const where = allOf(
    isInScopeSql(selection, each, bind),
    each.min !== undefined && `(${amount} >= ${bind(String(each.min))} OR NOT ${isKnown})`,
  );
  const stored = isNarrow ? lookedUpSql('balances', selection, each, bind) : undefined;
  // For an asset that the statistics lack, the planner would expect one row, and not mind sorting all that reach `min`.
  const assetId =
    each.min === undefined || moment ? bind(each.asset.id) : `(SELECT ${bind(each.asset.id)}::integer)`;
  return currentSql(assetId, stored).map(
    (source) =>
      `SELECT b.asset_id, b.address, ${amount} AS amount, ${pending} AS pending, b.last_height, ${isKnown} AS is_known
       FROM ${source} b ${join} WHERE ${where}`,
  );
}

/**
 * Rows like those of `balancesSql` that add up to the past total of all of an asset's balances: today's balances, and
 * corrections, whose `is_known` is null. One pass over the later rows is many times faster than a look-up for each
 * address. Only a balance that is not known so far back has one, since its rows must not be taken off.
 */
export function pastTotalSql(each: AssetOnChain, moment: Moment, bind: Bind): string[] {
  const since = sinceOf(moment, bind);
  const assetId = `${bind(each.asset.id)}::integer`;
  const { isKnown, join } = pastSql(each, since, bind);
  return [
    ...currentSql(assetId).flatMap((source) => [
      `SELECT asset_id, address, amount, pending, last_height, ${isKnown} AS is_known FROM ${source} b`,
      `SELECT asset_id, address, later.amount, later.pending, NULL, NULL FROM ${source} b ${join}
       WHERE b.opening_height IS NOT NULL AND NOT ${isKnown}`,
    ]),
    `SELECT ${assetId}, NULL, -amount, -pending, NULL, NULL FROM ${addedToAllSql(assetId, since)} later`,
  ];
}

/** A past balance is today's, less what came later. Before an opening amount it is known only if the rows explain that. */
function pastSql({ chain }: AssetOnChain, since: Since, bind: Bind): typeof NOW {
  const { measure, value } = since;
  return {
    amount: 'b.amount - later.amount',
    pending: 'b.pending - later.pending',
    isKnown: `(b.unexplained = 0 OR b.opening_${measure} <= ${value})`,
    join: `, LATERAL ${addedSql(chain, bind(chain.id), since, `b.last_${measure} > ${value}`)} later`,
  };
}

function sinceOf(moment: Moment, bind: Bind): Since {
  return 'height' in moment
    ? { measure: 'height', value: `${bind(moment.height)}::bigint` }
    : { measure: 'time', value: `${bind(moment.time)}::timestamptz` };
}
