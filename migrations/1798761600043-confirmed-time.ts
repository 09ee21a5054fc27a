import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Notes when a chain's confirmed cursor last rose, which tells slow finality from finality that has stopped. */
export class ConfirmedTime1798761600043 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE chains ADD confirmed_at timestamptz NOT NULL DEFAULT now()');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE chains DROP confirmed_at');
  }
}
