import type { MigrationInterface, QueryRunner } from 'typeorm';

/** With its parent's hash and its time, a decoded block need not be fetched again when it is final. */
export class DecodedHeaders1798761600016 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE decoded_blocks ADD parent_hash text, ADD time_ms bigint');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE decoded_blocks DROP parent_hash, DROP time_ms');
  }
}
