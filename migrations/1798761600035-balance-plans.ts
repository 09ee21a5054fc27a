import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Leaves each statement about balances and adjustments one index that it can use. */
export class BalancePlans1798761600035 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The condition is always true. It keeps statements that do not compare amounts from this index.
      DROP INDEX balances_by_amount;
      CREATE INDEX balances_by_amount ON balances (asset_id, amount, address) WHERE amount IS NOT NULL;

      ALTER TABLE adjustments DROP CONSTRAINT adjustments_seq_key;
      CREATE UNIQUE INDEX adjustments_by_asset ON adjustments (asset_id, seq) WHERE seq IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX balances_by_amount, adjustments_by_asset;
      CREATE INDEX balances_by_amount ON balances (asset_id, amount, address);
      ALTER TABLE adjustments ADD UNIQUE (seq);
    `);
  }
}
