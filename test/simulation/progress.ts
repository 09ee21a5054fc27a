import type { Client } from 'pg';
import { until } from '../../tools/devkit/wait';

// How far the service has come, as its database tells.

/** A replica keeps to the rate that it has learned from a throttle for up to half of this. */
export const SETTLE_MS = 60_000;

type Blocks = { hash: string | null }[];

const HAS_SCANNED = 'SELECT FROM chains WHERE scanned_height = $1 AND scanned_hash IS NOT DISTINCT FROM $2';
/** `$3` is the confirmations that a reward waits for. */
const IS_AT_REST = `SELECT FROM chains WHERE confirmed_height = $1 AND confirmed_hash IS NOT DISTINCT FROM $2
  AND NOT EXISTS (SELECT FROM sync_runs WHERE finished_at IS NULL) AND NOT EXISTS (SELECT FROM unread_blocks)
  AND NOT EXISTS (SELECT FROM transfers WHERE hold IS NOT NULL
    AND (hold <> 'AWAITING_CONFIRMATIONS' OR block_height + $3 <= head_height + 1))
  AND NOT EXISTS (SELECT FROM deposits WHERE status = 'NEEDS_REVIEW')
  AND (SELECT fanned_out_seq FROM webhooks) = (SELECT coalesce(max(seq), 0) FROM events)
  AND NOT EXISTS (SELECT FROM deliveries WHERE status <> 'DELIVERED')`;

/** Mostly the chain lets the followers keep up, so that a slow machine meets as many states as a fast one. */
export async function letKeepUp(db: Client, blocks: Blocks, patienceMs: number): Promise<void> {
  const head = [blocks.length - 1, blocks.at(-1)!.hash];
  await until(async () => (await db.query(HAS_SCANNED, head)).rowCount === 1, patienceMs).catch(() => false);
}

/** Whether the service has confirmed up to the final block, has nothing left to read or review, and has delivered every event. */
export async function isAtRest(
  db: Client,
  blocks: Blocks,
  finalHeight: number,
  rewardConfirmations = 0,
): Promise<boolean> {
  const { rowCount } = await db.query(IS_AT_REST, [
    finalHeight,
    blocks[finalHeight]!.hash,
    rewardConfirmations,
  ]);
  return rowCount === 1;
}

/** Says what a service that has not come to rest is still at. */
export async function unrest(db: Client): Promise<string> {
  const { rows } = await db.query(
    `SELECT (SELECT json_agg(c) FROM (SELECT status, last_error, scanned_height, confirmed_height FROM chains) c) AS chain,
            (SELECT json_agg(u) FROM unread_blocks u) AS unread,
            (SELECT json_agg(t) FROM (SELECT hold, block_height, tx_hash FROM transfers WHERE hold IS NOT NULL) t) AS held,
            (SELECT count(*) FROM deposits WHERE status = 'NEEDS_REVIEW') AS reviews,
            (SELECT json_agg(r) FROM (SELECT status, purpose, last_error FROM sync_runs WHERE finished_at IS NULL) r) AS runs`,
  );
  return `the service did not come to rest: ${JSON.stringify(rows[0])}`;
}
