// What other modules may join in their own statements, where a second query would cost too much. They are read-only.
import { allRowsSql, filterSql } from '../../../platform/database';
import { AFTER_ALL_IDS } from './id-bounds';
import { byHeightSql } from './in-blocks';

export const TRANSFERS_VIEW = '(SELECT id, account_id, status, tx_hash FROM transfers)';

/** The rows after a block or a time. */
export interface Since {
  measure: 'height' | 'time';
  /** SQL. */
  value: string;
}

const COUNTS = `status IN ('SEEN', 'CONFIRMED') AND direction IN ('INBOUND', 'OUTBOUND')`;

/**
 * What each later transfer and posting of an asset adds to the balance of its `address`: either an `amount` or a
 * `pending`, while the other is null.
 */
export function bookingsOfAssetSql(assetId: string, { measure, value }: Since): string {
  // The planner takes a range with hidden ends to be narrow, and so reads it from the index whatever its statistics say.
  const end = measure === 'height' ? Number.MAX_SAFE_INTEGER : `timestamptz 'infinity'`;
  const isLater = `asset_id = (SELECT ${assetId}) AND block_${measure} > (SELECT ${value}) AND block_${measure} < (SELECT ${end})`;
  // The index of times has the status and the direction before the time. It must not look good for heights.
  const counts = measure === 'time' ? COUNTS : filterSql(COUNTS);
  return bookingsSql(`transfers WHERE ${counts} AND ${isLater}`, `postings WHERE in_balance AND ${isLater}`);
}

/** The same for one registered address. `addressId` and `assetId` must be columns of an outer query. */
export function bookingsOfAddressSql(addressId: string, assetId: string, { measure, value }: Since): string {
  if (measure === 'height') {
    const later = (table: string): string =>
      `(${allRowsSql(byHeightSql(table, { assetId, addressId, fromBlock: `${value} + 1` }))}) later`;
    return bookingsSql(`${later('transfers')} WHERE ${COUNTS}`, `${later('postings')} WHERE in_balance`);
  }
  // The range adds nothing, but the planner takes it to be narrow even if one address had all the rows that it sampled.
  const ofAddress = `address_id = ${addressId} AND address_id BETWEEN ${addressId} AND ${addressId} AND asset_id = ${assetId}`;
  // A plain comparison of the time would open the indexes of the whole asset to the planner.
  return bookingsSql(
    `transfers WHERE ${COUNTS} AND ${ofAddress} AND (block_time, id) > (${value}, '${AFTER_ALL_IDS}')`,
    `postings WHERE in_balance AND ${ofAddress} AND (block_time, seq) > (${value}, ${Number.MAX_SAFE_INTEGER})`,
  );
}

/** Each argument is a source with its WHERE. */
function bookingsSql(transfers: string, postings: string): string {
  const signed = `CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END`;
  return `SELECT address, block_height, CASE status WHEN 'CONFIRMED' THEN ${signed} END AS amount,
      CASE status WHEN 'SEEN' THEN ${signed} END AS pending
    FROM ${transfers}
    UNION ALL SELECT address, block_height, amount, NULL::numeric FROM ${postings}`;
}
