import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = [
  'chains',
  'chain_blocks',
  'assets',
  'accounts',
  'addresses',
  'transfers',
  'sync_runs',
  'sync_run_addresses',
  'sync_run_cursors',
  'bridge_positions',
  'address_readers',
  'provider_holds',
  'watched_transactions',
  'webhooks',
  'deliveries',
  'events',
  'feed_horizon',
  'users',
];

/**
 * Makes every write of a 0.1.0 replica fail, since it would not keep the rules of this release.
 * Ours are told apart by a comment in the statement, which passes through any connection pooler.
 */
export class StopOlderReleases1798761600006 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION refuse_older_releases() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        IF strpos(current_query(), '/* asset-sync format 2 */') > 0 THEN RETURN NULL; END IF;
        RAISE EXCEPTION 'This database was upgraded by a newer asset-sync. Stop this replica, and start the newer release.'
          USING ERRCODE = 'object_not_in_prerequisite_state',
            HINT = 'To change it by hand, see docs/database.md.';
      END $$;
    `);
    for (const table of TABLES) {
      await runner.query(`
        CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases()
      `);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION refuse_older_releases CASCADE');
  }
}
