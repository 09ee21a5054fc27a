// What other modules may join in their own statements. They are read-only.
import { allRowsSql, filterSql } from '../../../platform/database';

export const UNFINISHED = allRowsSql(
  'SELECT * FROM watched_transactions WHERE finished_at IS NULL ORDER BY chain_id, next_check_at',
);

export const DISPUTED_WATCHES_VIEW = `(SELECT id, chain_id, tx_hash, dispute_answers FROM (${UNFINISHED}) unfinished
  WHERE ${filterSql(`dispute IS NOT DISTINCT FROM 'OPEN'`)})`;
