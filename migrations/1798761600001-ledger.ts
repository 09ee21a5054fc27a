import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Chains, the addresses watched on them, their transfers, and the feed of events. */
export class Ledger1798761600001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE SEQUENCE lease_epochs;

      CREATE TABLE chains (
        id text PRIMARY KEY,
        family text NOT NULL CHECK (family IN ('evm', 'stellar', 'reported')),
        network text,
        enabled boolean NOT NULL DEFAULT true,
        status text NOT NULL DEFAULT 'STARTING' CHECK (status IN ('STARTING', 'UP', 'DOWN', 'HALTED')),
        last_error text,
        head_height bigint,
        head_moved_at timestamptz NOT NULL DEFAULT now(),
        scanned_height bigint,
        scanned_hash text,
        scanned_at timestamptz NOT NULL DEFAULT now(),
        confirmed_height bigint CHECK (confirmed_height <= scanned_height),
        confirmed_hash text,
        gaps int8multirange NOT NULL DEFAULT '{}',
        -- Rises with each reorg, resume and change of assets. What was read under another revision is void.
        revision integer NOT NULL DEFAULT 0,
        next_poll_at timestamptz NOT NULL DEFAULT now(),
        lease_epoch bigint,
        lease_until timestamptz
      );

      CREATE TABLE chain_blocks (
        chain_id text NOT NULL REFERENCES chains,
        height bigint NOT NULL,
        hash text NOT NULL,
        PRIMARY KEY (chain_id, height)
      );

      CREATE TABLE assets (
        id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        chain_id text NOT NULL REFERENCES chains,
        symbol text NOT NULL,
        contract text,
        native boolean NOT NULL,
        decimals smallint NOT NULL,
        enabled boolean NOT NULL,
        UNIQUE (chain_id, symbol)
      );

      CREATE TABLE accounts (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        external_ref text COLLATE "C" CONSTRAINT accounts_external_ref UNIQUE,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE addresses (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY,
        account_id uuid NOT NULL REFERENCES accounts,
        chain_id text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        memo text COLLATE "C" NOT NULL DEFAULT '',
        asset_id integer REFERENCES assets,
        label text,
        from_block bigint NOT NULL CHECK (from_block >= 0),
        -- Null while the address is active. Else the first block that has to be read when it is enabled again.
        disabled_from bigint,
        -- Null on followed chains.
        next_sync_at timestamptz,
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (address, chain_id, memo)
      );
      CREATE INDEX addresses_by_account ON addresses (account_id, seq);
      CREATE INDEX addresses_to_sync ON addresses (chain_id, next_sync_at)
        WHERE next_sync_at IS NOT NULL AND disabled_from IS NULL;

      CREATE TYPE transfer_status AS ENUM ('SEEN', 'CONFIRMED', 'REVERTED');
      CREATE TYPE transfer_direction AS ENUM ('INBOUND', 'OUTBOUND', 'SELF');

      -- No foreign keys: they would halve the rate of ingestion, and nothing that they would name is ever deleted.
      CREATE TABLE transfers (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        address_id uuid NOT NULL,
        asset_id integer NOT NULL,
        status transfer_status NOT NULL,
        direction transfer_direction NOT NULL,
        historical boolean NOT NULL,
        event_index bigint NOT NULL,
        block_height bigint NOT NULL,
        block_time timestamptz(3) NOT NULL,
        first_seen_at timestamptz(3) NOT NULL DEFAULT now(),
        confirmed_at timestamptz(3),
        reverted_at timestamptz(3),
        counterparty_account_id uuid,
        replaces uuid,
        amount numeric(78, 0) NOT NULL CHECK (amount > 0),
        tx_hash text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        block_hash text COLLATE "C",
        counterparty text,
        memo text,
        memo_type text
      );
      -- An asset belongs to one chain, so this is the key (chain, txHash, address, asset, eventIndex).
      CREATE UNIQUE INDEX transfers_live_key ON transfers (tx_hash, address, asset_id, event_index)
        WHERE status <> 'REVERTED';
      CREATE INDEX transfers_reverted ON transfers (tx_hash) WHERE status = 'REVERTED';
      CREATE INDEX transfers_by_height ON transfers (asset_id, block_height);
      -- One index serves every filter with few values: a list merges the heads of its runs.
      CREATE INDEX transfers_by_kind ON transfers (asset_id, status, direction, block_time, id);
      CREATE INDEX transfers_by_account ON transfers (account_id, block_time, id);
      CREATE INDEX transfers_by_address ON transfers (address_id, block_time, id);

      CREATE TABLE events (
        seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        id uuid NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT statement_timestamp(),
        transfer_id uuid,
        confirmations bigint,
        type text NOT NULL,
        data json
      );
      CREATE INDEX events_by_time ON events USING brin (created_at);

      -- The newest event that was pruned. The feed starts after it.
      CREATE TABLE feed_horizon (
        singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
        seq bigint NOT NULL,
        created_at timestamptz(3) NOT NULL
      );
      INSERT INTO feed_horizon (seq, created_at) VALUES (0, 'epoch');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE feed_horizon, events, transfers, addresses, accounts, assets, chain_blocks, chains;
      DROP TYPE transfer_direction, transfer_status;
      DROP SEQUENCE lease_epochs;
    `);
  }
}
