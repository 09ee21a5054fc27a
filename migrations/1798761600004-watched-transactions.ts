import type { MigrationInterface, QueryRunner } from 'typeorm';

export class WatchedTransactions1798761600004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE watched_transactions (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        chain_id text NOT NULL REFERENCES chains,
        tx_hash text COLLATE "C" NOT NULL,
        status text NOT NULL DEFAULT 'PENDING'
          CHECK (status IN ('PENDING', 'INCLUDED', 'CONFIRMED', 'FAILED', 'REPLACED', 'EXPIRED')),
        version integer NOT NULL DEFAULT 1,
        block_height bigint,
        block_hash text,
        sender text,
        nonce bigint,
        replaced_by text,
        error text,
        expires_at timestamptz NOT NULL,
        next_check_at timestamptz NOT NULL DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now(),
        finished_at timestamptz,
        lease_epoch bigint,
        lease_until timestamptz,
        UNIQUE (tx_hash, chain_id),
        CHECK ((finished_at IS NULL) = (status IN ('PENDING', 'INCLUDED')))
      );
      CREATE INDEX watched_transactions_due ON watched_transactions (chain_id, next_check_at)
        WHERE finished_at IS NULL;
      CREATE INDEX watched_transactions_finished ON watched_transactions (finished_at)
        WHERE finished_at IS NOT NULL;
      CREATE INDEX watched_transactions_by_status ON watched_transactions (status, seq);
      CREATE INDEX watched_transactions_by_chain ON watched_transactions (chain_id, seq);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE watched_transactions');
  }
}
