import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a replica find the addresses that were registered since it last looked. */
export class AddressesByChain1798761600014 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('CREATE INDEX addresses_by_chain ON addresses (chain_id, seq)');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX addresses_by_chain');
  }
}
