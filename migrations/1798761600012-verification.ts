import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What it takes to check each transfer at a second endpoint, and to hold one that cannot be confirmed yet. */
export class Verification1798761600012 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE assets ADD min_amount text, ADD large jsonb;
      ALTER TABLE chain_blocks ADD read_by integer;
      ALTER TABLE decoded_blocks ADD read_by integer NOT NULL DEFAULT 0;

      -- None of these rewrites the table.
      ALTER TABLE transfers
        ADD verified_by smallint,
        ADD read_by integer,
        ADD below_minimum boolean NOT NULL DEFAULT false,
        ADD needs_trace boolean,
        ADD initiator_account_id uuid,
        ADD initiator text,
        ADD revert_reason text,
        ADD hold text,
        ADD held_at timestamptz,
        ADD next_check_at timestamptz;
      CREATE INDEX transfers_held ON transfers (asset_id, next_check_at) WHERE hold IS NOT NULL;

      UPDATE transfers SET revert_reason = CASE WHEN family = 'reported' THEN 'REPORTED' ELSE 'REORG' END
      FROM assets JOIN chains ON chains.id = assets.chain_id
      WHERE transfers.status = 'REVERTED' AND assets.id = transfers.asset_id;

      -- No reference to chains: checking it would wait for ingestion's lock on that row.
      CREATE TABLE hold_leases (id text PRIMARY KEY, lease_epoch bigint, lease_until timestamptz);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE hold_leases;
      ALTER TABLE transfers DROP verified_by, DROP read_by, DROP below_minimum, DROP needs_trace, DROP initiator_account_id,
        DROP initiator, DROP revert_reason, DROP hold, DROP held_at, DROP next_check_at;
      ALTER TABLE decoded_blocks DROP read_by;
      ALTER TABLE chain_blocks DROP read_by;
      ALTER TABLE assets DROP min_amount, DROP large;
    `);
  }
}
