import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keeps what bridges and pushing systems have said of each transfer, and which addresses a bridge is failing for. */
export class Reports1798761600009 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE transfers ADD COLUMN reported_confirmations bigint;

      CREATE TABLE reported_transfers (
        tx_hash text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        asset_id integer NOT NULL,
        event_index bigint NOT NULL,
        statements jsonb,
        refusal jsonb,
        PRIMARY KEY (tx_hash, address, asset_id, event_index)
      );
      CREATE INDEX reported_transfers_refused ON reported_transfers (address) WHERE refusal IS NOT NULL;

      CREATE TABLE provider_failures (
        chain_id text NOT NULL REFERENCES chains,
        address_id uuid NOT NULL REFERENCES addresses,
        PRIMARY KEY (chain_id, address_id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE provider_failures, reported_transfers;
      ALTER TABLE transfers DROP COLUMN reported_confirmations;
    `);
  }
}
