import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What a watch needs on a chain whose transactions expire. */
export class WatchDeadline1798761600032 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE watched_transactions ADD given_deadline bigint');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE watched_transactions DROP given_deadline');
  }
}
