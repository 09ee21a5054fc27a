import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What a watch needs on a chain that has no nonces, and whose nodes have no index of transactions. */
export class WatchedInputs1798761600031 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE watched_transactions ADD given_inputs jsonb, ADD since_height bigint');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE watched_transactions DROP given_inputs, DROP since_height');
  }
}
