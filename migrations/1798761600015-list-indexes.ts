import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a list skip the rows that its filter leaves out, however many they are. */
export class ListIndexes1798761600015 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- They replace indexes, so a transfer is written to no more than before.
      DROP INDEX transfers_by_kind, transfers_by_account, transfers_by_address;
      CREATE INDEX transfers_by_kind ON transfers (asset_id, status, direction, block_time, id, block_height);
      CREATE INDEX transfers_by_account ON transfers (account_id, asset_id, status, direction, block_time, id);
      CREATE INDEX transfers_by_address ON transfers (address_id, asset_id, status, direction, block_time, id);

      -- Nearly all runs are the scheduled syncs of addresses. This holds the rest.
      CREATE INDEX sync_runs_not_routine ON sync_runs (seq)
        WHERE NOT automatic OR purpose <> 'SCHEDULED' OR target_type <> 'ADDRESS';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX sync_runs_not_routine, transfers_by_kind, transfers_by_account, transfers_by_address;
      CREATE INDEX transfers_by_kind ON transfers (asset_id, status, direction, block_time, id);
      CREATE INDEX transfers_by_account ON transfers (account_id, block_time, id);
      CREATE INDEX transfers_by_address ON transfers (address_id, block_time, id);
    `);
  }
}
