import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['deposits', 'deposit_senders', 'credited_withdrawals', 'deposit_start'];

/**
 * Adds deposits, and each transfer's purpose. The new columns are null, so `transfers` is read once for the new index
 * and not rewritten. `asset_id + 0` keeps an index to the statements that spell it so.
 */
export class Deposits1798761600046 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE assets ADD review_from text;

      CREATE TYPE transfer_purpose AS ENUM ('DEPOSIT', 'WITHDRAWAL', 'SWEEP', 'GAS_TOP_UP', 'INTERNAL', 'OTHER');
      ALTER TABLE transfers ADD purpose transfer_purpose, ADD origin jsonb;
      CREATE INDEX transfers_by_purpose ON transfers ((asset_id + 0), purpose, block_time, id) WHERE purpose IS NOT NULL;

      CREATE TYPE deposit_status AS ENUM ('PENDING', 'NEEDS_REVIEW', 'CREDITED', 'REJECTED', 'DROPPED', 'REVERSED');
      -- No foreign keys, as for transfers.
      CREATE TABLE deposits (
        id uuid PRIMARY KEY,
        transfer_id uuid NOT NULL,
        account_id uuid,
        block_time timestamptz(3) NOT NULL,
        asset_id integer NOT NULL,
        status deposit_status NOT NULL,
        version integer NOT NULL,
        credits integer NOT NULL,
        recovered boolean NOT NULL,
        amount numeric(78, 0) NOT NULL,
        sender text COLLATE "C",
        other_senders jsonb,
        reason text,
        ruling jsonb
      );
      CREATE INDEX deposits_by_status ON deposits (asset_id, status, block_time, id);
      CREATE INDEX deposits_by_reason ON deposits ((asset_id + 0), reason, status, block_time, id) WHERE reason IS NOT NULL;
      CREATE INDEX deposits_by_account ON deposits (account_id, block_time, id) WHERE account_id IS NOT NULL;
      CREATE INDEX deposits_by_sender ON deposits (sender, block_time, id) WHERE sender IS NOT NULL;

      CREATE TABLE deposit_senders (
        sender text COLLATE "C" NOT NULL,
        block_time timestamptz(3) NOT NULL,
        id uuid NOT NULL,
        PRIMARY KEY (sender, block_time, id)
      );

      CREATE TABLE credited_withdrawals (withdrawal_id uuid PRIMARY KEY, transfer_id uuid NOT NULL);

      -- Accounts from before roles all look like customers, so an admin has to start deposits.
      CREATE TABLE deposit_start (
        singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
        is_started boolean NOT NULL
      );
      INSERT INTO deposit_start (is_started) SELECT NOT EXISTS (SELECT FROM accounts);
    `);
    for (const table of TABLES) {
      await runner.query(`
        CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases()
      `);
    }
  }

  /** An older release would show a deposit's event as a transfer, so those events go too. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM deliveries WHERE event_seq IN (SELECT seq FROM events WHERE type LIKE 'deposit.%');
      DELETE FROM events WHERE type LIKE 'deposit.%';
      DROP TABLE ${TABLES.join()};
      ALTER TABLE transfers DROP purpose, DROP origin;
      DROP TYPE deposit_status, transfer_purpose;
      ALTER TABLE assets DROP review_from;
    `);
  }
}
