import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Finds an address's rows in some blocks without reading its others, and an event by its time without a vacuum. */
export class AddressHeights1798761600036 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The expression equals the height, but the planner cannot take these indexes for the asset's. The condition is
    // always true, and keeps statements that compare no height from them.
    const height = 'greatest(block_height, 0)';
    await runner.query(`
      CREATE INDEX transfers_by_address_height ON transfers (address_id, asset_id, ${height}) WHERE ${height} IS NOT NULL;
      CREATE INDEX postings_by_address_height ON postings (address_id, asset_id, ${height}) WHERE ${height} IS NOT NULL;

      DROP INDEX events_by_time;
      CREATE INDEX events_by_time ON events (created_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX transfers_by_address_height, postings_by_address_height, events_by_time;
      CREATE INDEX events_by_time ON events USING brin (created_at);
    `);
  }
}
