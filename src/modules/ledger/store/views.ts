// What other modules may join in their own statements, where a second query would cost too much. They are read-only.

export const TRANSFERS_VIEW = '(SELECT id, account_id FROM transfers)';

/**
 * What the transfers and postings that meet a condition add to a balance, and to what is pending. The condition may name
 * `address`, `address_id`, `asset_id`, `block_height` and `block_time`.
 */
export function bookingsSql(condition: string): string {
  const signed = `CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END`;
  return `SELECT block_height, CASE status WHEN 'CONFIRMED' THEN ${signed} ELSE 0 END AS amount,
      CASE status WHEN 'SEEN' THEN ${signed} ELSE 0 END AS pending
    FROM transfers WHERE status IN ('SEEN', 'CONFIRMED') AND direction IN ('INBOUND', 'OUTBOUND') AND ${condition}
    UNION ALL SELECT block_height, amount, 0 FROM postings WHERE in_balance AND ${condition}`;
}
