import type { MigrationInterface, QueryRunner } from 'typeorm';

export class SyncRuns1798761600003 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE sync_runs (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        target_type text NOT NULL CHECK (target_type IN ('ADDRESS', 'ACCOUNT', 'CHAIN')),
        target_id text NOT NULL,
        automatic boolean NOT NULL DEFAULT false,
        status text NOT NULL DEFAULT 'QUEUED'
          CHECK (status IN ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED')),
        failure_attempts integer NOT NULL DEFAULT 0,
        -- Whether a page was committed since the last failed claim.
        progressed boolean NOT NULL DEFAULT false,
        -- Unchecked, so that a later release can add reasons and still be rolled back.
        last_requeue_reason text,
        next_attempt_at timestamptz DEFAULT now(),
        -- Until when the run leaves alone each chain on which a claim failed.
        backoffs jsonb NOT NULL DEFAULT '{}',
        last_error text,
        events_seen bigint NOT NULL DEFAULT 0,
        events_changed bigint NOT NULL DEFAULT 0,

        -- Address and account runs: what was asked for and is not yet in sync_run_addresses.
        requested_from bigint,
        requested_own boolean NOT NULL DEFAULT false,
        pass_memory jsonb,

        -- Chain runs.
        blocks_left int8multirange NOT NULL DEFAULT '{}',
        blocks_done bigint NOT NULL DEFAULT 0,
        blocks_lost bigint NOT NULL DEFAULT 0,

        final_progress json,
        created_at timestamptz NOT NULL DEFAULT now(),
        started_at timestamptz,
        finished_at timestamptz,
        lease_epoch bigint,
        lease_until timestamptz,
        CHECK ((finished_at IS NULL) = (status IN ('QUEUED', 'RUNNING')))
      );
      CREATE UNIQUE INDEX sync_runs_one_active ON sync_runs (target_type, target_id) WHERE finished_at IS NULL;
      CREATE INDEX sync_runs_due ON sync_runs (automatic, next_attempt_at) WHERE finished_at IS NULL;
      CREATE INDEX sync_runs_finished ON sync_runs (finished_at) WHERE finished_at IS NOT NULL;
      CREATE INDEX sync_runs_by_status ON sync_runs (status, seq);
      CREATE INDEX sync_runs_by_target ON sync_runs (target_id, seq);

      CREATE TABLE sync_run_addresses (
        run_id uuid NOT NULL REFERENCES sync_runs ON DELETE CASCADE,
        -- The address's own seq: its place in the order of registration.
        seq bigint NOT NULL,
        address_id uuid NOT NULL,
        chain_id text NOT NULL,
        status text NOT NULL DEFAULT 'PENDING'
          CHECK (status IN ('PENDING', 'WAITING', 'SYNCED', 'FAILED', 'SKIPPED')),
        attempts integer NOT NULL DEFAULT 0,
        next_attempt_at timestamptz,
        last_error text,
        failed_before boolean NOT NULL DEFAULT false,
        -- Whether a page was committed since this address last failed.
        progressed boolean NOT NULL DEFAULT false,
        -- Followed chains: the blocks to read, and the first that a request named.
        next_block bigint,
        to_block bigint,
        owed_from bigint,
        lost_before bigint,
        -- Bridge chains.
        synced_assets integer[] NOT NULL DEFAULT '{}',
        PRIMARY KEY (run_id, seq)
      );
      CREATE INDEX sync_run_addresses_by_status ON sync_run_addresses (run_id, status, chain_id, seq);

      -- The cursors that a bridge gave in a run, to catch one that goes round in circles.
      CREATE TABLE sync_run_cursors (
        run_id uuid NOT NULL REFERENCES sync_runs ON DELETE CASCADE,
        digest bytea NOT NULL,
        PRIMARY KEY (run_id, digest)
      );

      CREATE TABLE bridge_positions (
        address_id uuid NOT NULL REFERENCES addresses,
        asset_id integer NOT NULL REFERENCES assets,
        cursor text,
        block_height bigint,
        event_index bigint,
        PRIMARY KEY (address_id, asset_id)
      );

      -- Which claim reads an address. A row counts only while its run's lease does, so none need outlive a crash.
      CREATE UNLOGGED TABLE address_readers (
        address_id uuid PRIMARY KEY,
        run_id uuid NOT NULL,
        lease_epoch bigint NOT NULL
      );
      CREATE INDEX address_readers_by_run ON address_readers (run_id);

      CREATE TABLE provider_holds (
        chain_id text PRIMARY KEY REFERENCES chains,
        held_until timestamptz NOT NULL
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP TABLE provider_holds, address_readers, bridge_positions, sync_run_cursors, sync_run_addresses, sync_runs',
    );
  }
}
