// Parts of statements. Each calls the balance that it is about `b`.
import type { Chain } from '../../../domain';
import { allOf, type Parameters } from '../../../platform/database';
import { ACCOUNTS_VIEW, ADDRESSES_VIEW } from '../../accounts';
import { ASSETS_VIEW } from '../../chains';
import { bookingsSql } from '../../ledger';
import type { Scope } from '../balance';

export const CHANGING_COLUMNS = 'amount, pending, unexplained, last_height, last_time';

/** The balances that the journal's rows in `changes` touch, with those changes added. */
export function foldedSql(changes: string): string {
  const isEarly = 'height <= opening_height';
  // Openings are looked up by height first, so that the usual case costs no look-up for each change.
  return `SELECT asset_id, address, coalesce(old.amount, 0) + sums.amount AS amount, coalesce(old.pending, 0) + sums.pending AS pending,
      coalesce(old.unexplained, 0) - sums.early AS unexplained, greatest(old.last_height, sums.last_height) AS last_height,
      greatest(old.last_time, sums.last_time) AS last_time, old.opening_height, old.opening_time
    FROM (
      SELECT asset_id, address, max(height) AS last_height, max(last_time) AS last_time,
        sum(CASE WHEN ${isEarly} THEN 0 ELSE amount END) AS amount, sum(CASE WHEN ${isEarly} THEN 0 ELSE pending END) AS pending,
        sum(CASE WHEN ${isEarly} THEN amount + pending ELSE 0 END) AS early
      FROM (
        SELECT asset_id, last_time, unnest(addresses) AS address, unnest(heights) AS height, unnest(amounts) AS amount, unnest(pendings) AS pending
        FROM ${changes}
      ) change LEFT JOIN (
        SELECT opened.* FROM (SELECT asset_id, min(first_height) AS height FROM ${changes} GROUP BY 1) lowest, LATERAL (
          SELECT asset_id, address, opening_height FROM balances WHERE asset_id = lowest.asset_id AND opening_height >= lowest.height OFFSET 0
        ) opened
      ) openings USING (asset_id, address) GROUP BY 1, 2
    ) sums LEFT JOIN LATERAL (
      SELECT ${CHANGING_COLUMNS}, opening_height, opening_time FROM balances WHERE (asset_id, address) = (sums.asset_id, sums.address) LIMIT 1
    ) old ON true`;
}

/** Starts a statement that reads `CURRENT`. */
export function withCurrentSql(assetIds: string): string {
  return `WITH changes AS (SELECT * FROM balance_changes WHERE asset_id = ANY(${assetIds})), changed AS MATERIALIZED (${foldedSql('changes')})`;
}

/**
 * Together these two parts give every balance as it is now. They stay apart, so that the first can be read in an
 * index's order.
 */
export const CURRENT = [
  '(SELECT * FROM balances WHERE (asset_id, address) NOT IN (SELECT asset_id, address FROM changed))',
  'changed',
];

/** What the rows of `b` that meet a condition have added to its `amount` and its `pending`. If not `guard`, none is read. */
export function addedSql({ config }: Chain, chainId: string, condition: string, guard = 'true'): string {
  const registered = `FROM ${ADDRESSES_VIEW} a WHERE a.address = b.address AND a.chain_id = ${chainId}`;
  const ofAsset = `asset_id = b.asset_id AND ${condition}`;
  const byId = `address_id = (SELECT id ${registered} AND memo = '') AND ${ofAsset}`;
  // An address may have a million memos, so its rows are then found among the asset's.
  const hasMemos = `EXISTS (SELECT ${registered} AND memo > '')`;
  const bookings = config.traits.hasMemos
    ? `${bookingsSql(`NOT ${hasMemos} AND ${byId}`)} UNION ALL ${bookingsSql(`${hasMemos} AND address = b.address AND ${ofAsset}`)}`
    : bookingsSql(byId);
  // An opening amount includes the transfers that are held below it.
  const isEarly = 'block_height <= b.opening_height';
  return `(SELECT coalesce(sum(CASE WHEN ${isEarly} THEN amount + pending ELSE amount END), 0) AS amount,
      coalesce(sum(CASE WHEN ${isEarly} THEN 0 ELSE pending END), 0) AS pending
    FROM (${bookings} UNION ALL SELECT block_height, amount, 0 FROM adjustments WHERE address = b.address AND ${ofAsset}) bookings
    WHERE ${guard})`;
}

/** Whether `b` is at the scope's address, or at one of its account's. */
export function isInScopeSql(
  { accountId, address }: Scope,
  chainId: string,
  bind: Parameters['bind'],
): string {
  return allOf(
    address !== undefined && `b.address = ${bind(address)}`,
    accountId &&
      `b.address IN (SELECT address FROM ${ADDRESSES_VIEW} a WHERE account_id = ${bind(accountId)} AND chain_id = ${chainId} AND memo = '')`,
  );
}

export const CHAIN_OF_BALANCE = `(SELECT chain_id FROM ${ASSETS_VIEW} asset WHERE id = b.asset_id)`;

/** Gives `addressId`, `accountId` and `externalRef`. */
export const OWNER = `LATERAL (
  SELECT id AS "addressId", account_id AS "accountId", (SELECT external_ref FROM ${ACCOUNTS_VIEW} account WHERE id = account_id) AS "externalRef"
  FROM ${ADDRESSES_VIEW} a WHERE a.address = b.address AND a.chain_id = ${CHAIN_OF_BALANCE} AND memo = '' LIMIT 1
) owner`;
