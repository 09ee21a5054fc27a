// What other modules may join in their own statements, where a second query would cost too much. They are read-only.

export const CHAINS_VIEW = `(SELECT id, head_height, head_moved_at, scanned_height, confirmed_height, confirmed_at, enabled,
  enabled AND status <> 'HALTED' AS is_readable FROM chains)`;

export const ASSETS_VIEW = '(SELECT id, chain_id, symbol, native, decimals, from_block, large FROM assets)';
