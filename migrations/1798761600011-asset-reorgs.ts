import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Remembers that a reorg lowered an asset's `from_block`, so that the chains file does not raise it again. */
export class AssetReorgs1798761600011 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE assets ADD from_block_before_reorg bigint');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE assets DROP from_block_before_reorg');
  }
}
