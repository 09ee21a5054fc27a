// Rows that the service's statements should not have to read.
import { runSql } from '../../../../tools/devkit/postgres-cluster';
import { UNLOGGED } from './plan-log';

/** The rows that one load adds to each table, at least. */
export const BALLAST_ROWS = 3000;
export const WEBHOOK_SECRET = `whsec_${Buffer.alloc(32).toString('base64')}`;

/** Tables that get no ballast, because they cannot grow large. */
export const SMALL_TABLES: Record<string, string[]> = {
  'a few rows for each chain': [
    'assets',
    'asset_catch_ups',
    'chain_endpoints',
    'chains',
    'dismissed_blocks',
    'follower_leases',
    'hold_leases',
    'lowest_from_blocks',
    'provider_holds',
    'reconciliation_schedules',
  ],
  'only the newest blocks': ['chain_blocks', 'decoded_blocks'],
  'made by hand': ['api_keys', 'users', 'webhooks'],
  'a few rows for each user': ['sessions'],
  'work in hand, which a job takes away at once': [
    'address_readers',
    'balance_changes',
    'pending_announcements',
    'pending_rewinds',
    'provider_failures',
    'webhook_chores',
  ],
  'one row for each release, or one in all': ['deposit_start', 'feed_horizon', 'migrations', 'write_check'],
};

export interface Load {
  /** The loads of one database count up from 0, and so do their heights, times and ids. */
  number: number;
  /** Whether its chains, their webhook and their largest account are others than those that the test uses. */
  isForeign?: boolean;
  /** Whether all of its rows have their table's most usual status. */
  isUniform?: boolean;
}

const KINDS = [
  'account',
  'address',
  'bridged',
  'transfer',
  'webhook',
  'run',
  'reconciliation',
  'other',
] as const;

/** Row 0 of a kind is shared by a chain's loads, and has thousands of rows of its own. */
export function ballastId(kind: (typeof KINDS)[number], { number, isForeign }: Load, row: number): string {
  const load = row === 0 ? Number(!isForeign) : number;
  return `0000000${KINDS.indexOf(kind)}-000${load}-4000-8000-${String(row).padStart(12, '0')}`;
}

export function ballastAddress({ number, isForeign }: Load, row: number): string {
  return `0xba${row === 0 ? Number(!isForeign) : number}${String(row).padStart(37, '0')}`;
}

/**
 * Leaves nine tenths of each page empty, so that reading a few thousand rows takes hundreds of buffers. Not in the
 * index of a reconciliation's items, most of which are deleted as it goes: their dead entries would look like a bad plan.
 */
export async function spreadRows(url: string): Promise<void> {
  const relations = await runSql<{ statement: string }>(
    url,
    `SELECT format('ALTER %s %I SET (fillfactor = 10)', CASE relkind WHEN 'r' THEN 'TABLE' ELSE 'INDEX' END, relname) AS statement
     FROM pg_class LEFT JOIN pg_index ON indexrelid = pg_class.oid JOIN pg_am ON pg_am.oid = relam
     WHERE relnamespace = 'public'::regnamespace AND amname IN ('heap', 'btree') AND relname <> 'reconciliation_items_pkey'
       AND coalesce(indrelid, pg_class.oid)::regclass::text <> ALL($1)`,
    [Object.values(SMALL_TABLES).flat()],
  );
  await runSql(url, relations.map(({ statement }) => statement).join(';'));
}

/** Each address of the followed chain ends up with one base unit of each asset. All of it lies in the blocks 1 to 20. */
export async function addBallast(url: string, load: Load, receiverUrl: string): Promise<void> {
  const [followed, bridged] = load.isForeign ? ["'old'", "'old-bridge'"] : ["'model'", "'bridge'"];
  const idOf = (kind: (typeof KINDS)[number], row = 'n'): string =>
    `CASE WHEN ${row} = 0 THEN '${ballastId(kind, load, 0)}' ELSE '${ballastId(kind, load, 1).slice(0, -12)}' || lpad((${row})::text, 12, '0') END::uuid`;
  const addressOf = (row = 'n'): string =>
    `CASE WHEN ${row} = 0 THEN '${ballastAddress(load, 0)}' ELSE '0xba${load.number}' || lpad((${row})::text, 37, '0') END`;
  const accountOf = (row = 'n'): string => idOf('account', `(${row}) % 2 * (${row})`);
  const oneOf = (...values: string[]): string =>
    `('{${values.join()}}'::text[])[1 + n / 2 % ${values.length}]`;
  const status = (...values: string[]): string => oneOf(...(load.isUniform ? values.slice(0, 1) : values));
  const asset = (chain: string, symbol: string): string =>
    `(SELECT id FROM assets WHERE chain_id = ${chain} AND symbol = '${symbol}')`;
  const hash = (prefix: string): string => `'0x${prefix}${load.number}' || lpad(n::text, 62, '0')`;

  const rows = (first = 1, loads = 1): string => `generate_series(${first}, ${BALLAST_ROWS * loads}) n`;
  const height = `1 + ${load.number * 10} + (n - 1) % ${BALLAST_ROWS} * 10 / ${BALLAST_ROWS}`;
  const blockTime = `to_timestamp(1700000000 + 12 * (${height}))`;
  // The first few rows are old enough to be pruned.
  const time = `date_trunc('second', now()) - CASE WHEN n < 4 THEN interval '400 days' ELSE interval '${120 - 60 * load.number} seconds' END + n * interval '1 ms'`;
  const later = `now() + interval '1 day'`;
  const [token, coin, reported] = [asset(followed, 'T'), asset(followed, 'ETH'), asset(bridged, 'USDC')];
  const owner = (row: string): string => `${accountOf(row)}, ${idOf('address', row)}, ${addressOf(row)}`;
  const ofHotAddress = `(n <= ${BALLAST_ROWS})::integer * n`;

  await runSql(
    url,
    `${UNLOGGED}
    INSERT INTO chains (id, family) VALUES (${followed}, 'evm'), (${bridged}, 'reported') ON CONFLICT DO NOTHING;
    INSERT INTO assets (chain_id, symbol, native, decimals, enabled)
      VALUES (${followed}, 'T', false, 6, true), (${followed}, 'ETH', true, 18, true), (${bridged}, 'USDC', false, 6, true) ON CONFLICT DO NOTHING;

    INSERT INTO accounts (id, external_ref) SELECT ${idOf('account')}, 'Ref ' || ${addressOf()} FROM ${rows(0)} ON CONFLICT DO NOTHING;
    INSERT INTO addresses (id, account_id, chain_id, address, from_block)
      SELECT ${idOf('address')}, ${accountOf()}, ${followed}, ${addressOf()}, 21 FROM ${rows(0)} ON CONFLICT DO NOTHING;
    INSERT INTO addresses (id, account_id, chain_id, address, from_block, next_sync_at)
      SELECT ${idOf('bridged')}, ${idOf('account')}, ${bridged}, ${addressOf()}, 0, ${later} FROM ${rows()};
    INSERT INTO bridge_positions (address_id, asset_id, cursor) SELECT ${idOf('bridged')}, ${reported}, ${hash('f')} FROM ${rows()};
    INSERT INTO reported_transfers SELECT ${hash('e')}, ${addressOf()}, ${reported}, 0, '[]' FROM ${rows()};
    INSERT INTO unread_blocks (chain_id, address_id, reason, awaits_rescan, blocks)
      SELECT ${bridged}, ${idOf('bridged')}, 'CATCH_UP_DEFERRED', true, '{[1,2)}' FROM ${rows()};

    -- One transfer for each address, and as many again that enter and leave address 0 by turns. It has half of the postings too.
    INSERT INTO transfers (id, account_id, address_id, address, asset_id, status, direction, historical, event_index, block_height,
        block_time, confirmed_at, amount, tx_hash, needs_trace, purpose)
      SELECT ${idOf('transfer')}, ${owner(ofHotAddress)}, ${token},
        CASE WHEN n <= ${BALLAST_ROWS} THEN 'CONFIRMED' ELSE ${status('CONFIRMED', 'REVERTED')} END::transfer_status,
        CASE WHEN n > ${BALLAST_ROWS} AND n % 2 = 0 THEN 'OUTBOUND' ELSE 'INBOUND' END::transfer_direction,
        n % 4 < 2, 0, ${height}, ${blockTime}, now(), 2, ${hash('a')}, false, ${status('DEPOSIT', 'SWEEP')}::transfer_purpose FROM ${rows(1, 2)};
    INSERT INTO deposits (id, transfer_id, account_id, block_time, asset_id, status, reason, version, credits, recovered, amount, sender, other_senders)
      SELECT ${idOf('other')}, ${idOf('transfer')}, ${accountOf()}, ${blockTime}, ${token}, status::deposit_status,
        CASE WHEN status <> 'CREDITED' THEN 'NO_CUSTOMER' END, 1, 0, false, 2, ${addressOf('n % 2 * n')}, jsonb_build_array(${addressOf('(n + 1) % 2 * n')})
      FROM ${rows()}, LATERAL (SELECT ${status('CREDITED', 'REJECTED', 'NEEDS_REVIEW')} AS status) chosen;
    INSERT INTO deposit_senders SELECT ${addressOf('(n + 1) % 2 * n')}, ${blockTime}, ${idOf('other')} FROM ${rows()};
    INSERT INTO credited_withdrawals SELECT ${idOf('other')}, ${idOf('transfer')} FROM ${rows(1, 2)};
    INSERT INTO balance_answers (block_hash, address, asset_id, endpoint_id, at_least, direct)
      SELECT ${hash('b')}, ${addressOf()}, ${coin}, 1, 1, '[]' FROM ${rows()};
    INSERT INTO postings (account_id, address_id, address, asset_id, kind, in_balance, amount, block_height, block_time, tx_hash)
      SELECT ${owner(ofHotAddress)}, asset_id, kind, n <= ${BALLAST_ROWS}, -1, ${height}, ${blockTime}, ${hash('a')}
      FROM (VALUES (${token}, 'WRAP'), (${coin}, 'FEE')) kinds (asset_id, kind), ${rows(1, 2)} ORDER BY n;
    INSERT INTO adjustments (reconciliation_id, address_id, address, asset_id, block_height, block_time, amount, reason, created_by)
      SELECT ${idOf('reconciliation', '0')}, ${idOf('address')}, ${addressOf()}, ${coin}, ${height}, ${blockTime}, 2, 'Ballast', 'admin' FROM ${rows()};

    INSERT INTO webhooks (id, url, secret, fanned_out_seq, disabled_reason)
      VALUES (${idOf('webhook', '0')}, '${receiverUrl}', '${WEBHOOK_SECRET}', 0, ${load.isForeign ? `'MANUAL'` : 'NULL'}) ON CONFLICT DO NOTHING;
    WITH added AS (
      INSERT INTO events (id, type, transfer_id, confirmations, created_at)
      SELECT ${idOf('other')}, 'transfer.confirmed', ${idOf('transfer')}, 3, ${time} FROM ${rows()} RETURNING seq AS n, transfer_id
    ) INSERT INTO deliveries (id, webhook_id, event_seq, transfer_id, status, tries, hurried, next_attempt_at)
      SELECT ${idOf('other')}, ${idOf('webhook', '0')}, n, transfer_id, ${status('DELIVERED', 'DEAD', 'PENDING')}, n % 2, true, ${later} FROM added;
    UPDATE webhooks SET fanned_out_seq = (SELECT max(seq) FROM events);

    INSERT INTO watched_transactions (id, chain_id, tx_hash, reference, status, finished_at, expires_at, next_check_at)
      SELECT ${idOf('other')}, ${followed}, ${hash('c')}, 'ballast', status, CASE WHEN status <> 'PENDING' THEN ${time} END, ${later}, ${later}
      FROM ${rows()}, LATERAL (SELECT ${status('CONFIRMED', 'FAILED', 'PENDING')} AS status) chosen;
    INSERT INTO watch_spends SELECT ${idOf('other')}, ${hash('e')} FROM ${rows()};
    INSERT INTO withdrawals (id, reference, chain_id, payee, asset_id, asset, amount, raw_amount, status, since_height)
      SELECT ${idOf('other')}, ${hash('f')}, ${followed}, ${addressOf('n % 2 * n')}, ${token}, 'T', '1', '1', ${status('PAID', 'UNPAID', 'PENDING')}, 1 FROM ${rows()};
    INSERT INTO withdrawal_transactions (withdrawal_id, tx_hash, chain_id, is_attempt, result, height)
      SELECT ${idOf('other')}, ${hash('c')}, ${followed}, true, ${status('PAID', 'VOID', 'VOID')}, ${height} FROM ${rows()};

    INSERT INTO sync_runs (id, target_type, target_id, purpose, automatic, status, finished_at, next_attempt_at, final_progress)
      SELECT ${idOf('run')}, ('{ADDRESS,ACCOUNT,CHAIN}'::text[])[1 + n / 6 % 3], CASE WHEN status = 'QUEUED' THEN ${idOf('bridged')} ELSE ${idOf('bridged', '1')} END,
        ('{REQUESTED,SCHEDULED,CATCH_UP}'::text[])[1 + n / 18 % 3], n % 2 = 1, status,
        CASE WHEN status <> 'QUEUED' THEN CASE WHEN n = 0 THEN now() ELSE ${time} END END, ${later}, CASE WHEN status <> 'QUEUED' THEN '{}'::json END
      FROM ${rows(0)}, LATERAL (SELECT ${status('SUCCEEDED', 'FAILED', 'QUEUED')} AS status) chosen ON CONFLICT DO NOTHING;
    INSERT INTO sync_run_addresses (run_id, seq, address_id, chain_id, status)
      SELECT ${idOf('run', '0')}, ${load.number * BALLAST_ROWS} + n, ${idOf('bridged')}, ${bridged}, ${status('SYNCED', 'FAILED')} FROM ${rows()};
    INSERT INTO sync_run_cursors SELECT ${idOf('run', '0')}, (${hash('d')})::bytea FROM ${rows()};

    INSERT INTO reconciliations (id, chain_id, trigger, status, block_height, block_time, finished_at)
      SELECT ${idOf('reconciliation')}, ${followed}, 'SCHEDULED', CASE WHEN n = 0 THEN 'DIFFERS' ELSE ${status('MATCHED', 'FAILED')} END,
        21, now(), now() FROM ${rows(0)} ON CONFLICT DO NOTHING;
    INSERT INTO reconciliation_items (reconciliation_id, seq, address_id, address, asset_id, block_height, block_time, from_block, on_chain, expected, differs_since, reread_from)
      SELECT ${idOf('reconciliation', '0')}, ${load.number * BALLAST_ROWS} + n, ${idOf('address')}, ${addressOf()}, ${token}, 21, now(), 21, 2, 1, 21, 21 FROM ${rows()};

    INSERT INTO audit_log (id, at, actor, action, target_id)
      SELECT ${idOf('other')}, ${time}, 'ballast ${load.number}', ${status('address.create', 'account.create')}, ${accountOf()} FROM ${rows()}`,
  );
}
