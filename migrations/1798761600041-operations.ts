import type { MigrationInterface, QueryRunner } from 'typeorm';

const ACTIVE_RUN_KEY = `target_type, target_id, (purpose = 'CATCH_UP')`;

/** The endpoints' states, the check of writes, resumes that wait for the chain, and a run for each distinct request. */
export class Operations1798761600041 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE chain_endpoints (
        chain_id text NOT NULL,
        endpoint_id integer NOT NULL,
        last_error text,
        head_height bigint,
        called_at timestamptz NOT NULL,
        PRIMARY KEY (chain_id, endpoint_id)
      );
      CREATE TABLE write_check (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        refusal text,
        refused_until timestamptz
      );
      INSERT INTO write_check DEFAULT VALUES;

      ALTER TABLE pending_rewinds ADD awaits_chain boolean NOT NULL DEFAULT false;

      ALTER TABLE sync_runs ADD request_key text NOT NULL DEFAULT '', ADD blocks_skipped bigint NOT NULL DEFAULT 0;
      DROP INDEX sync_runs_one_active;
      CREATE UNIQUE INDEX sync_runs_one_active ON sync_runs (${ACTIVE_RUN_KEY}, request_key) WHERE finished_at IS NULL;
    `);
    for (const table of ['chain_endpoints', 'write_check']) {
      await runner.query(`
        CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases()
      `);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      UPDATE sync_runs SET status = 'CANCELLED', finished_at = now(), lease_epoch = NULL, lease_until = NULL
      WHERE finished_at IS NULL AND seq NOT IN (
        SELECT min(seq) FROM sync_runs WHERE finished_at IS NULL GROUP BY ${ACTIVE_RUN_KEY});
      UPDATE sync_runs SET blocks_done = blocks_done + blocks_skipped WHERE blocks_skipped > 0;
      DROP INDEX sync_runs_one_active;
      CREATE UNIQUE INDEX sync_runs_one_active ON sync_runs (${ACTIVE_RUN_KEY}) WHERE finished_at IS NULL;
      ALTER TABLE sync_runs DROP request_key, DROP blocks_skipped;

      -- The older release knows no parked blocks, and catches up on a disabled asset for all addresses.
      UPDATE assets SET disabled_from = least(disabled_from, parked.lowest)
      FROM (SELECT asset_id, min(lower(blocks)) AS lowest FROM unread_blocks WHERE reason = 'PARKED' GROUP BY 1) parked
      WHERE id = asset_id;
      DELETE FROM unread_blocks WHERE reason = 'PARKED';

      DELETE FROM pending_rewinds WHERE awaits_chain;
      ALTER TABLE pending_rewinds DROP awaits_chain;

      DROP TABLE write_check, chain_endpoints;
    `);
  }
}
