// Parts of statements about today's balances. They find rows by look-ups and never by joins, whose plans need statistics.
import { filterSql } from '../../../platform/database';

export const CHANGING_COLUMNS = 'amount, pending, unexplained, last_height, last_time';

const COLUMNS = `asset_id, address, ${CHANGING_COLUMNS}, opening_height, opening_time`;

/** A stored balance, if there is one. It lacks the changes that are still in the journal. */
export function storedSql(assetId: string, address: string, columns = COLUMNS): string {
  return `(SELECT ${columns} FROM balances WHERE asset_id = ${assetId} AND address = ${address} LIMIT 1)`;
}

/** The balances that the journal's rows in `changes` touch, with those changes added. `addresses`, a SELECT, narrows them. */
export function foldedSql(changes: string, addresses?: string): string {
  // The planner expects little of an array, and so hashes it however large it is.
  const isWanted = addresses ? filterSql(`address IN (SELECT unnest(ARRAY(${addresses})))`) : 'true';
  // The usual change lies above all opening amounts, and so costs no look-up of its own.
  const lastOpening = `SELECT opening_height FROM balances
    WHERE asset_id = journal.asset_id AND opening_height >= journal.first_height ORDER BY opening_height DESC LIMIT 1`;
  const opening = storedSql('change.asset_id', 'change.address', 'opening_height');
  return `SELECT sums.asset_id, sums.address, coalesce(old.amount, 0) + sums.amount AS amount, coalesce(old.pending, 0) + sums.pending AS pending,
      coalesce(old.unexplained, 0) - sums.early AS unexplained, greatest(old.last_height, sums.last_height) AS last_height,
      greatest(old.last_time, sums.last_time) AS last_time, old.opening_height, old.opening_time
    FROM (
      SELECT asset_id, address, max(height) AS last_height, max(last_time) AS last_time,
        sum(CASE WHEN is_early THEN 0 ELSE amount END) AS amount, sum(CASE WHEN is_early THEN 0 ELSE pending END) AS pending,
        sum(CASE WHEN is_early THEN amount + pending ELSE 0 END) AS early
      FROM (
        SELECT *, CASE WHEN height <= last_opening THEN height <= ${opening} END AS is_early FROM (
          SELECT asset_id, last_time, last_opening,
            unnest(addresses) AS address, unnest(heights) AS height, unnest(amounts) AS amount, unnest(pendings) AS pending
          FROM ${changes} journal LEFT JOIN LATERAL (${lastOpening}) opened (last_opening) ON true
        ) change WHERE ${isWanted} OFFSET 0
      ) change GROUP BY 1, 2
    ) sums LEFT JOIN LATERAL ${storedSql('sums.asset_id', 'sums.address')} old ON true`;
}

/** Starts a statement that reads `changed`: the balances that have changes in the journal, as they are now. */
export function withChangedSql(assetIds: string, addresses?: string): string {
  const changes = `(SELECT * FROM balance_changes WHERE asset_id = ANY(${assetIds}))`;
  return `WITH changed AS MATERIALIZED (${foldedSql(changes, addresses)})`;
}

/**
 * Together these two parts give an asset's balances as they are now. They stay apart, so that the first can be read in an
 * index's order. `stored` gives rows of `balances`.
 */
export function currentSql(assetId: string, stored = 'balances'): string[] {
  const changed = `FROM changed WHERE asset_id = ${assetId}`;
  return [
    `(SELECT ${COLUMNS} FROM ${stored} stored WHERE asset_id = ${assetId} AND address NOT IN (SELECT address ${changed}))`,
    // Sorted here, so that a page does its work for each row only on those that it shows.
    `(SELECT ${COLUMNS} ${changed} ORDER BY address)`,
  ];
}
