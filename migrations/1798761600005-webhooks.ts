import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1798761600005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhooks (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        url text NOT NULL,
        event_types text[],
        disabled_reason text CHECK (disabled_reason IN ('MANUAL', 'GONE')),
        secret text NOT NULL,
        previous_secret text,
        previous_secret_until timestamptz,
        -- Events up to this one have their deliveries.
        fanned_out_seq bigint NOT NULL,
        -- The events that a replay has yet to queue.
        replay_seqs int8range NOT NULL DEFAULT 'empty',
        -- First tries that failed since the last success.
        failure_streak integer NOT NULL DEFAULT 0,
        next_probe_at timestamptz NOT NULL DEFAULT now(),
        paused_until timestamptz NOT NULL DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT now(),
        lease_epoch bigint,
        lease_until timestamptz
      );

      -- No foreign keys, as on transfers: rows are written in bulk, under the lock on their webhook's row.
      CREATE TABLE deliveries (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        webhook_id uuid NOT NULL,
        event_seq bigint NOT NULL,
        transfer_id uuid,
        tries integer NOT NULL DEFAULT 0,
        -- Whether a retry was already brought forward because the endpoint recovered.
        hurried boolean NOT NULL DEFAULT false,
        next_attempt_at timestamptz DEFAULT now(),
        created_at timestamptz NOT NULL DEFAULT now(),
        status text NOT NULL DEFAULT 'PENDING' CHECK (status IN ('PENDING', 'DELIVERED', 'DEAD')),
        attempts jsonb NOT NULL DEFAULT '[]',
        UNIQUE (webhook_id, event_seq)
      );
      CREATE INDEX deliveries_untried ON deliveries (webhook_id, next_attempt_at, event_seq)
        WHERE status = 'PENDING' AND tries = 0;
      CREATE INDEX deliveries_to_retry ON deliveries (webhook_id, next_attempt_at)
        WHERE status = 'PENDING' AND tries > 0;
      CREATE INDEX deliveries_dead ON deliveries (webhook_id, event_seq) WHERE status = 'DEAD';
      CREATE INDEX deliveries_by_transfer ON deliveries (transfer_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE deliveries, webhooks');
  }
}
