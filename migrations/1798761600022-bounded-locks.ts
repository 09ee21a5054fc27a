import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What lets work that grows with the data be done in batches, or not at all, under a chain's lock. */
export class BoundedLocks1798761600022 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE pending_announcements (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        chain_id text NOT NULL REFERENCES chains,
        address_id uuid,
        asset_id integer,
        from_block bigint NOT NULL,
        after_id uuid NOT NULL,
        to_block bigint NOT NULL
      );
      CREATE INDEX transfers_historical_by_address ON transfers (address_id, block_height, id) WHERE historical;
      CREATE INDEX transfers_historical_by_asset ON transfers (asset_id, block_height, id) WHERE historical;

      CREATE TABLE pending_rewinds (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        chain_id text NOT NULL REFERENCES chains,
        from_block bigint NOT NULL,
        to_block bigint NOT NULL,
        after_seq bigint NOT NULL,
        through_seq bigint NOT NULL
      );

      CREATE TABLE lowest_from_blocks (chain_id text PRIMARY KEY, from_block bigint NOT NULL);
      INSERT INTO lowest_from_blocks SELECT chain_id, min(from_block) FROM addresses GROUP BY 1;

      CREATE TABLE asset_catch_ups (
        chain_id text NOT NULL REFERENCES chains,
        revision integer NOT NULL,
        from_block bigint NOT NULL,
        PRIMARY KEY (chain_id, revision, from_block)
      );
      ALTER TABLE addresses ADD disabled_revision integer;

      ALTER TABLE sync_runs ADD requests integer NOT NULL DEFAULT 1;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DO $$ BEGIN
        IF EXISTS (SELECT FROM pending_announcements) OR EXISTS (SELECT FROM pending_rewinds) THEN
          RAISE EXCEPTION 'Background work is unfinished. Let a worker run until pending_announcements and pending_rewinds are empty.';
        END IF;
      END $$;
      UPDATE addresses SET disabled_from = least(disabled_from, (
        SELECT min(greatest(missed.from_block, addresses.from_block)) FROM asset_catch_ups missed
        WHERE missed.chain_id = addresses.chain_id COLLATE "C" AND revision >= coalesce(disabled_revision, 0)
      )) WHERE disabled_from IS NOT NULL;
      ALTER TABLE sync_runs DROP requests;
      ALTER TABLE addresses DROP disabled_revision;
      DROP INDEX transfers_historical_by_address, transfers_historical_by_asset;
      DROP TABLE asset_catch_ups, lowest_from_blocks, pending_rewinds, pending_announcements;
    `);
  }
}
