// What other modules may join in their own statements, where a second query would cost too much. They are read-only.

export const ACCOUNTS_VIEW = '(SELECT id, external_ref, role FROM accounts)';

export const ADDRESSES_VIEW = `(SELECT id, seq, account_id, chain_id, address, memo, asset_ids, former_assets, from_block,
  disabled_from IS NULL AS active FROM addresses)`;
