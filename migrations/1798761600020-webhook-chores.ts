import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a change of a webhook leave its backlog to the background. */
export class WebhookChores1798761600020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhook_chores (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        webhook_id uuid NOT NULL,
        task text NOT NULL CHECK (task IN ('QUEUE', 'DELETE')),
        after_seq bigint NOT NULL,
        through_seq bigint,
        event_types text[]
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      INSERT INTO deliveries (webhook_id, event_seq, transfer_id)
      SELECT webhook_id, seq, transfer_id FROM webhook_chores JOIN events ON seq > after_seq AND seq <= through_seq
      WHERE event_types IS NULL OR type = ANY(event_types) ON CONFLICT DO NOTHING;
      DELETE FROM deliveries WHERE webhook_id IN (SELECT webhook_id FROM webhook_chores WHERE task = 'DELETE');
      DROP TABLE webhook_chores;
    `);
  }
}
