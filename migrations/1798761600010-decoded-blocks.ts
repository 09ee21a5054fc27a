import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keeps what was decoded from a block at the head until that block is confirmed. */
export class DecodedBlocks1798761600010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No reference to chains: checking it would wait for ingestion's lock on that row.
      CREATE TABLE decoded_blocks (
        chain_id text NOT NULL,
        asset_ids text NOT NULL,
        height bigint NOT NULL,
        hash text NOT NULL,
        entries text NOT NULL,
        PRIMARY KEY (chain_id, asset_ids, height, hash)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE decoded_blocks');
  }
}
