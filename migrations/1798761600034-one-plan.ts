import type { MigrationInterface, QueryRunner } from 'typeorm';

/** An index as it was and as it becomes. Null where there is none. */
type IndexChange = [name: string, before: string | null, after: string | null];

/**
 * For a chain, an asset or a target that the statistics lack, the planner expects no rows, and would take any index that
 * leads with it. A condition that is always true leaves an index to the statements that compare the column it is sorted by.
 */
function reserved(name: string, columns: string, sortedBy: string): IndexChange {
  return [name, columns, `${columns} WHERE ${sortedBy} IS NOT NULL`];
}

const INDEXES: IndexChange[] = [
  reserved('addresses_by_chain', 'addresses (chain_id, seq)', 'seq'),
  reserved('transfers_by_height', 'transfers (asset_id, block_height)', 'block_height'),
  reserved(
    'transfers_by_kind',
    'transfers (asset_id, status, direction, block_time, id, block_height)',
    'block_time',
  ),
  reserved('postings_by_height', 'postings (asset_id, block_height)', 'block_height'),
  reserved('postings_by_time', 'postings (asset_id, block_time, seq)', 'block_time'),
  reserved('sync_runs_by_target', 'sync_runs (target_id, seq)', 'seq'),
  reserved('watched_transactions_by_chain', 'watched_transactions (chain_id, seq)', 'seq'),
  reserved('reconciliations_by_chain', 'reconciliations (chain_id, seq)', 'seq'),
  [
    'sync_runs_due',
    'sync_runs (automatic, next_attempt_at) WHERE finished_at IS NULL',
    'sync_runs (automatic, next_attempt_at) WHERE finished_at IS NULL AND next_attempt_at IS NOT NULL',
  ],

  // A unique key cannot be reserved. These indexes have the id as text, so that a statement can use only one or the other.
  [
    'sync_run_addresses_by_status',
    'sync_run_addresses (run_id, status, chain_id, seq)',
    'sync_run_addresses ((run_id::text), status, chain_id, seq)',
  ],
  ['deliveries_dead', `deliveries (webhook_id, event_seq) WHERE status = 'DEAD'`, null],
  [
    'deliveries_undelivered',
    null,
    `deliveries ((webhook_id::text), status, event_seq) WHERE status <> 'DELIVERED'`,
  ],

  [
    'sync_runs_finished',
    'sync_runs (finished_at) WHERE finished_at IS NOT NULL',
    `sync_runs ((automatic AND status = 'SUCCEEDED'), finished_at) WHERE finished_at IS NOT NULL`,
  ],
  [
    'watched_transactions_reopenable',
    null,
    `watched_transactions (chain_id) WHERE status = 'EXPIRED' OR look_until IS NOT NULL`,
  ],
  [
    'unread_blocks_due',
    null,
    'unread_blocks (chain_id, next_attempt_at) WHERE NOT awaits_rescan AND next_attempt_at IS NOT NULL',
  ],
  ['reconciliations_by_status', null, 'reconciliations (status, seq) WHERE seq IS NOT NULL'],
  // These two hold only the items that differ.
  [
    'reconciliation_items_by_opening',
    null,
    `reconciliation_items ((reconciliation_id::text), least(block_height, greatest(from_block - 1, 0)), seq, asset_id)
     WHERE on_chain IS NOT NULL AND expected IS NOT NULL`,
  ],
  ['reconciliation_items_reread', null, 'reconciliation_items (address) WHERE reread_from IS NOT NULL'],
];

async function replaceIndex(
  runner: QueryRunner,
  name: string,
  old: string | null,
  next: string | null,
): Promise<void> {
  if (old) await runner.query(`DROP INDEX ${name}`);
  if (next) await runner.query(`CREATE INDEX ${name} ON ${next}`);
}

/** The tables of 0.2.0 that 0.1.0 lacked, and that had no trigger against older releases. */
const NEWLY_GUARDED = [
  'adjustments',
  'api_keys',
  'asset_catch_ups',
  'audit_log',
  'balance_changes',
  'balances',
  'decoded_blocks',
  'dismissed_blocks',
  'follower_leases',
  'hold_leases',
  'lowest_from_blocks',
  'pending_announcements',
  'pending_rewinds',
  'postings',
  'provider_failures',
  'reconciliation_items',
  'reconciliation_schedules',
  'reconciliations',
  'reported_transfers',
  'sessions',
  'unread_blocks',
  'webhook_chores',
];

function requireFormat(format: number): string {
  return `CREATE OR REPLACE FUNCTION refuse_older_releases() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF strpos(current_query(), '/* asset-sync format ${format} */') > 0 THEN RETURN NULL; END IF;
      RAISE EXCEPTION 'This database was upgraded by a newer asset-sync. Stop this replica, and start the newer release.'
        USING ERRCODE = 'object_not_in_prerequisite_state',
          HINT = 'To change it by hand, see docs/database.md.';
    END $$`;
}

/** Leaves each statement one sensible plan, and makes every write of a 0.2.0 replica fail. */
export class OnePlan1798761600034 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(requireFormat(3));
    for (const table of NEWLY_GUARDED) {
      await runner.query(`
        CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases()
      `);
    }
    for (const [name, before, after] of INDEXES) await replaceIndex(runner, name, before, after);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const [name, before, after] of INDEXES) await replaceIndex(runner, name, after, before);
    for (const table of NEWLY_GUARDED) await runner.query(`DROP TRIGGER refuse_older_releases ON ${table}`);
    await runner.query(requireFormat(2));
  }
}
