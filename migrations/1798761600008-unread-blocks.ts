import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Stores the blocks that we owe apart from the runs that read them, and gives assets a first block. */
export class UnreadBlocks1798761600008 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await this.createTable(runner);
    await this.listWhatWasLeftUnread(runner);
    await this.extendAssetsAndAddresses(runner);
    await this.extendRuns(runner);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The older schema has one active run for a target.
      DELETE FROM sync_runs run WHERE purpose = 'CATCH_UP' AND finished_at IS NULL AND EXISTS (
        SELECT FROM sync_runs WHERE (target_type, target_id) = (run.target_type, run.target_id) AND id <> run.id AND finished_at IS NULL);
      DROP INDEX sync_runs_one_active;
      CREATE UNIQUE INDEX sync_runs_one_active ON sync_runs (target_type, target_id) WHERE finished_at IS NULL;
      UPDATE sync_runs SET final_progress = (final_progress::jsonb - 'skipped'
        || jsonb_build_object('done', (final_progress->>'done')::bigint + (final_progress->>'skipped')::bigint))::json
      WHERE final_progress IS NOT NULL;
      ALTER TABLE sync_runs DROP purpose, DROP from_block, DROP to_block, DROP lost_because;
      ALTER TABLE sync_run_addresses DROP lost_because, ADD lost_before bigint;

      DROP INDEX addresses_disabled;
      ALTER TABLE addresses DROP predates_upgrade;
      ALTER TABLE assets DROP from_block, DROP disabled_from, DROP check_decimals, DROP predates_upgrade;
      DELETE FROM chain_blocks WHERE hash IS NULL;
      ALTER TABLE chain_blocks ALTER hash SET NOT NULL;

      -- The older schema knows only gaps, so all that is unread becomes one, and stays visible.
      ALTER TABLE chains DROP upgrade_height, ADD gaps int8multirange NOT NULL DEFAULT '{}';
      UPDATE chains SET gaps = coalesce((SELECT range_agg(span) FROM unread_blocks, unnest(blocks) span WHERE chain_id = chains.id), '{}');
      DROP TABLE unread_blocks;
    `);
  }

  private async createTable(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE unread_blocks (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        chain_id text NOT NULL REFERENCES chains,
        -- Null for all addresses, and for all assets.
        address_id uuid,
        asset_id integer REFERENCES assets,
        reason text NOT NULL,
        awaits_rescan boolean NOT NULL,
        blocks int8multirange NOT NULL,
        last_error text,
        attempts integer NOT NULL DEFAULT 0,
        next_attempt_at timestamptz NOT NULL DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE UNIQUE INDEX unread_blocks_key
        ON unread_blocks (chain_id, coalesce(address_id::text, ''), coalesce(asset_id, 0), reason, awaits_rescan);
      CREATE INDEX unread_blocks_by_address ON unread_blocks (address_id);
    `);
  }

  /**
   * Gaps, and what runs have left: those that failed or were cancelled, and those that still might. A rescan that was
   * asked for cannot be told from a catch-up, so it is listed too. The operator may have settled any of it by hand.
   */
  private async listWhatWasLeftUnread(runner: QueryRunner): Promise<void> {
    await runner.query(`
      INSERT INTO unread_blocks (chain_id, reason, awaits_rescan, blocks, last_error)
      SELECT id, 'UNREADABLE', true, gaps, 'No endpoint kept these blocks. Rescan them to try again.' FROM chains WHERE NOT isempty(gaps);

      WITH unfinished AS (SELECT * FROM sync_runs WHERE status <> 'SUCCEEDED'),
      of_addresses AS (
        SELECT row.address_id, least(row.next_block, CASE WHEN row.lost_before > row.owed_from THEN row.owed_from END) AS from_block,
          row.to_block, coalesce(row.last_error, run.last_error) AS last_error, run.seq
        FROM unfinished run JOIN sync_run_addresses row ON row.run_id = run.id
        WHERE row.owed_from IS NOT NULL AND row.status NOT IN ('SYNCED', 'SKIPPED')
        UNION ALL
        SELECT target_id::uuid, requested_from, NULL, last_error, seq FROM unfinished
        WHERE target_type = 'ADDRESS' AND requested_from IS NOT NULL
      ),
      leftovers AS (
        SELECT target_id AS chain_id, NULL::uuid AS address_id, span, last_error
        FROM unfinished, unnest(blocks_left) span WHERE target_type = 'CHAIN'
        UNION ALL
        SELECT a.chain_id, a.id, int8range(unread.from_block, greatest(unread.from_block, unread.to_block + 1, CASE WHEN unread.to_block IS NULL THEN 2 ^ 48 END::bigint))
          -- From there on, enabling the address reads them.
          * int8range(0, a.disabled_from), last_error
        FROM of_addresses unread JOIN addresses a ON a.id = unread.address_id
        WHERE NOT EXISTS (
          SELECT FROM sync_runs later JOIN sync_run_addresses row ON row.run_id = later.id AND row.seq = a.seq
          WHERE later.target_id IN (a.id::text, a.account_id::text) AND later.seq > unread.seq AND row.status = 'SYNCED'
            AND row.lost_before IS NULL AND coalesce(row.owed_from, a.from_block) <= unread.from_block)
      )
      INSERT INTO unread_blocks (chain_id, address_id, reason, awaits_rescan, blocks, last_error)
      SELECT chain_id, address_id, 'BEFORE_UPGRADE', true, range_agg(span * int8range(0, confirmed_height + 1)), max(leftovers.last_error)
      FROM leftovers JOIN chains ON chains.id = chain_id
      WHERE confirmed_height IS NOT NULL AND span && int8range(0, confirmed_height + 1) GROUP BY chain_id, address_id;

      ALTER TABLE chains DROP gaps, ADD upgrade_height bigint;
      UPDATE chains SET upgrade_height = confirmed_height;
    `);
  }

  private async extendAssetsAndAddresses(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE assets ADD from_block bigint NOT NULL DEFAULT 0 CHECK (from_block >= 0), ADD disabled_from bigint,
        ADD check_decimals boolean NOT NULL DEFAULT true, ADD predates_upgrade boolean NOT NULL DEFAULT true;
      ALTER TABLE assets ALTER predates_upgrade SET DEFAULT false;
      -- When it was disabled is not known, so it catches up from now.
      UPDATE assets SET disabled_from = (SELECT coalesce(confirmed_height + 1, 0) FROM chains WHERE id = chain_id) WHERE NOT enabled;

      -- A default fills the rows that exist without rewriting them.
      ALTER TABLE addresses ADD predates_upgrade boolean NOT NULL DEFAULT true;
      ALTER TABLE addresses ALTER predates_upgrade SET DEFAULT false;
      -- Whoever enables one of these asks for the time that it was off.
      UPDATE addresses SET predates_upgrade = false WHERE disabled_from IS NOT NULL;
      CREATE INDEX addresses_disabled ON addresses (chain_id) WHERE disabled_from IS NOT NULL;

      -- Null for a height that has no block.
      ALTER TABLE chain_blocks ALTER hash DROP NOT NULL;
    `);
  }

  private async extendRuns(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE sync_runs ADD purpose text NOT NULL DEFAULT 'REQUESTED', ADD from_block bigint, ADD to_block bigint,
        ADD lost_because text;
      ALTER TABLE sync_run_addresses ADD lost_because text;
      UPDATE sync_run_addresses SET lost_because = 'Provider keeps no ledgers before ' || lost_before || '.' WHERE lost_before > owed_from;
      ALTER TABLE sync_run_addresses DROP lost_before;
      UPDATE sync_runs SET purpose = 'SCHEDULED' WHERE automatic;
      UPDATE sync_runs run SET final_progress = (final_progress::jsonb
        || (SELECT jsonb_build_object('skipped', count(*), 'done', (final_progress->>'done')::bigint - count(*))
            FROM sync_run_addresses WHERE run_id = run.id AND status = 'SKIPPED'))::json
      WHERE final_progress IS NOT NULL;

      -- A catch-up is a run apart from one that a caller asked for, so that cancelling either leaves the other.
      DROP INDEX sync_runs_one_active;
      CREATE UNIQUE INDEX sync_runs_one_active ON sync_runs (target_type, target_id, (purpose = 'CATCH_UP')) WHERE finished_at IS NULL;
    `);
  }
}
