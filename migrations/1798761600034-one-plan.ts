import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Indexes that lead with a chain or an asset. For one that the statistics lack, the planner expects no rows, and would
 * take any of them for any statement that names it. A condition that is always true leaves each index to the statements
 * that compare the column which it is sorted by.
 */
const RESERVED: [name: string, columns: string, sortedBy: string][] = [
  ['addresses_by_chain', 'addresses (chain_id, seq)', 'seq'],
  ['transfers_by_height', 'transfers (asset_id, block_height)', 'block_height'],
  [
    'transfers_by_kind',
    'transfers (asset_id, status, direction, block_time, id, block_height)',
    'block_time',
  ],
  ['postings_by_height', 'postings (asset_id, block_height)', 'block_height'],
  ['postings_by_time', 'postings (asset_id, block_time, seq)', 'block_time'],
];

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
    for (const [name, columns, sortedBy] of RESERVED)
      await runner.query(
        `DROP INDEX ${name}; CREATE INDEX ${name} ON ${columns} WHERE ${sortedBy} IS NOT NULL`,
      );
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const [name, columns] of RESERVED)
      await runner.query(`DROP INDEX ${name}; CREATE INDEX ${name} ON ${columns}`);
    for (const table of NEWLY_GUARDED) await runner.query(`DROP TRIGGER refuse_older_releases ON ${table}`);
    await runner.query(requireFormat(2));
  }
}
