import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reconciliations1798761600018 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE reconciliations (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        chain_id text NOT NULL,
        trigger text NOT NULL,
        status text NOT NULL DEFAULT 'QUEUED',
        progress jsonb,
        block_height bigint,
        block_time timestamptz(3),
        checked integer NOT NULL DEFAULT 0,
        healed integer NOT NULL DEFAULT 0,
        differing integer NOT NULL DEFAULT 0,
        accepted integer NOT NULL DEFAULT 0,
        failures integer NOT NULL DEFAULT 0,
        last_error text,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        finished_at timestamptz(3),
        next_try_at timestamptz NOT NULL DEFAULT now(),
        lease_epoch bigint,
        lease_until timestamptz
      );
      CREATE UNIQUE INDEX reconciliations_unfinished ON reconciliations (chain_id, status) WHERE finished_at IS NULL;
      CREATE INDEX reconciliations_by_chain ON reconciliations (chain_id, seq);

      CREATE TABLE reconciliation_items (
        reconciliation_id uuid NOT NULL,
        seq bigint NOT NULL,
        address_id uuid NOT NULL,
        block_height bigint NOT NULL,
        block_time timestamptz(3) NOT NULL,
        from_block bigint NOT NULL,
        asset_id integer NOT NULL,
        is_accepted boolean NOT NULL DEFAULT false,
        differs_since bigint,
        earliest bigint,
        reread_from bigint,
        on_chain numeric,
        expected numeric,
        address text COLLATE "C" NOT NULL,
        PRIMARY KEY (reconciliation_id, seq, asset_id)
      );

      CREATE TABLE dismissed_blocks (
        chain_id text PRIMARY KEY,
        blocks int8multirange NOT NULL
      );

      CREATE TABLE reconciliation_schedules (
        chain_id text PRIMARY KEY,
        since timestamptz NOT NULL DEFAULT now(),
        first_height bigint NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE dismissed_blocks, reconciliation_schedules, reconciliation_items, reconciliations',
    );
  }
}
