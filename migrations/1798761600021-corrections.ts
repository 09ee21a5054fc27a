import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets an address move to another account and watch several assets, and lets an account be erased. */
export class Corrections1798761600021 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE addresses DROP CONSTRAINT addresses_asset_id_fkey;
      ALTER TABLE addresses RENAME asset_id TO asset_ids;
      ALTER TABLE addresses ALTER asset_ids TYPE integer[] USING CASE WHEN asset_ids IS NOT NULL THEN ARRAY[asset_ids] END,
        ADD asset_from_blocks jsonb, ADD former_assets jsonb, ADD former_accounts jsonb;
      -- Few rows are in these, so they cost a registration nothing.
      CREATE INDEX addresses_by_former_account ON addresses USING gin (former_accounts jsonb_path_ops) WHERE former_accounts IS NOT NULL;
      DROP INDEX addresses_disabled;
      CREATE INDEX addresses_disabled ON addresses (chain_id, seq) WHERE disabled_from IS NOT NULL;

      ALTER TABLE accounts ADD erased_at timestamptz, ADD erasing_after_seq bigint;
      CREATE INDEX accounts_being_erased ON accounts (id) WHERE erasing_after_seq IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DO $$ BEGIN
        IF EXISTS (SELECT FROM addresses WHERE cardinality(asset_ids) > 1 OR coalesce(asset_from_blocks, former_assets, former_accounts) IS NOT NULL) THEN
          RAISE EXCEPTION 'Some addresses were moved, or have assets that an older release cannot keep to. See docs/database.md.';
        END IF;
      END $$;
      ALTER TABLE accounts DROP erased_at, DROP erasing_after_seq;
      DROP INDEX addresses_disabled;
      CREATE INDEX addresses_disabled ON addresses (chain_id) WHERE disabled_from IS NOT NULL;
      ALTER TABLE addresses ALTER asset_ids TYPE integer USING asset_ids[1],
        DROP asset_from_blocks, DROP former_assets, DROP former_accounts;
      ALTER TABLE addresses RENAME asset_ids TO asset_id;
      ALTER TABLE addresses ADD CONSTRAINT addresses_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES assets;
    `);
  }
}
