import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a transfer need more confirmations than its chain's finality, as a block's reward does. */
export class MinConfirmations1798761600030 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE transfers ADD min_confirmations integer');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE transfers DROP min_confirmations');
  }
}
