import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lists the few postings of staking and rewards without reading the many fees. */
export class ProtocolChanges1798761600040 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `CREATE INDEX postings_of_protocol ON postings (asset_id, block_time, seq) WHERE kind = 'PROTOCOL'`,
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    // An older release would list them as fees.
    await runner.query(`DELETE FROM postings WHERE kind = 'PROTOCOL'; DROP INDEX postings_of_protocol`);
  }
}
