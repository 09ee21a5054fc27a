import type { ChainState, Cursor } from '../../../domain';
import type { Parameters } from '../../../platform/database';

// For the follower, which passes blocks that concern nobody in a single statement.

/** Locks the chain and yields its id, unless it is locked already, or was disabled or revised since it was read. */
export function lockIfUnchangedSql({ bind }: Parameters, { id, revision }: ChainState): string {
  return `SELECT id FROM chains WHERE id = ${bind(id)} AND revision = ${bind(revision)} AND enabled
    FOR NO KEY UPDATE SKIP LOCKED`;
}

/** An UPDATE without its WHERE. It moves the scanned cursor and the head, and clears the chain's error. */
export function moveScannedSql({ bind }: Parameters, scanned: Cursor, headHeight: number | null): string {
  const [height, head] = [bind(scanned.height), bind(headHeight)];
  return `UPDATE chains SET scanned_at = CASE WHEN scanned_height = ${height} THEN scanned_at ELSE now() END,
    scanned_height = ${height}, scanned_hash = ${bind(scanned.hash)},
    head_moved_at = CASE WHEN head_height = ${head} THEN head_moved_at ELSE now() END, head_height = ${head},
    status = CASE WHEN ${head} IS NULL THEN 'STARTING' ELSE 'UP' END, last_error = NULL`;
}
