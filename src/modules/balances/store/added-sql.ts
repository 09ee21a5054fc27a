// Parts of statements that add up the rows behind balances: transfers, postings and adjustments.
import type { Chain } from '../../../domain';
import { ADDRESSES_VIEW } from '../../accounts';
import { bookingsOfAddressSql, bookingsOfAssetSql, type Since } from '../../ledger';
import { storedSql } from './balance-sql';

export const EVER: Since = { measure: 'height', value: '-1' };

/** What the later rows of the balance `b` have added to its `amount` and its `pending`. If not `guard`, none is read. */
export function addedSql({ config }: Chain, chainId: string, since: Since, guard = 'true'): string {
  const registered = `FROM ${ADDRESSES_VIEW} a WHERE a.address = b.address AND a.chain_id = ${chainId}`;
  const byId = `SELECT found.* FROM (SELECT id ${registered} AND memo = '' LIMIT 1) bare,
    LATERAL (${bookingsOfAddressSql('bare.id', 'b.asset_id', since)} OFFSET 0) found`;
  // An address may have a million memos, so its rows are then found among the asset's.
  const hasMemos = `(SELECT memo > '' ${registered} ORDER BY memo DESC LIMIT 1)`;
  const bookings = config.traits.hasMemos
    ? `${byId} WHERE NOT ${hasMemos} UNION ALL
       SELECT * FROM (${bookingsOfAssetSql('b.asset_id', since)}) found WHERE ${hasMemos} AND address = b.address`
    : byId;
  const adjustments = adjustmentsSql('address = b.address AND asset_id = b.asset_id', since);
  return sumSql(`${bookings} UNION ALL ${adjustments}`, 'b.opening_height', guard);
}

/** The same for all balances of an asset together, in one pass over the later rows. */
export function addedToAllSql(assetId: string, since: Since): string {
  // The index of an asset's adjustments serves only statements that compare `seq`.
  const adjustments = adjustmentsSql(`asset_id = ${assetId} AND seq > 0`, since);
  return sumSql(
    `${bookingsOfAssetSql(assetId, since)} UNION ALL ${adjustments}`,
    storedSql(assetId, 'booking.address', 'opening_height'),
    'true',
  );
}

function adjustmentsSql(condition: string, { measure, value }: Since): string {
  return `SELECT address, block_height, amount, NULL::numeric FROM adjustments WHERE ${condition} AND block_${measure} > ${value}`;
}

/** An opening amount includes the transfers that are held below it. Only pending rows ask for its height. */
function sumSql(bookings: string, openingHeight: string, guard: string): string {
  return `(SELECT amount + early AS amount, pending - early AS pending FROM (
      SELECT coalesce(sum(amount), 0) AS amount, coalesce(sum(pending), 0) AS pending,
        coalesce(sum(CASE WHEN pending IS NOT NULL AND block_height <= ${openingHeight} THEN pending END), 0) AS early
      FROM (${bookings}) booking WHERE ${guard}
    ) sums)`;
}
