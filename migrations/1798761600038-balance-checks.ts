import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A coin of an EVM chain that arrived by an inner call, a beacon withdrawal or a mint. Release 0.1.0 did not record how. */
const NEEDS_BALANCE = `direction = 'INBOUND' AND (needs_trace IS NOT FALSE OR counterparty IS NULL)
  AND asset_id IN (SELECT assets.id FROM assets JOIN chains ON chains.id = chain_id WHERE native AND family = 'evm')`;

/** What balances say of the coin that arrived in a block, and why a transfer or a watch is held up. */
export class BalanceChecks1798761600038 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No reference to chains: checking it would wait for ingestion's lock on that row.
      CREATE TABLE balance_answers (
        block_hash text NOT NULL,
        address text NOT NULL,
        asset_id integer NOT NULL,
        endpoint_id integer NOT NULL,
        at_least numeric NOT NULL,
        at_most numeric,
        direct jsonb NOT NULL,
        PRIMARY KEY (block_hash, address, asset_id, endpoint_id)
      );
      CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON balance_answers
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases();

      -- None of these rewrites its table.
      ALTER TABLE transfers
        ADD dispute_evidence text, ADD dispute_answers jsonb, ADD check_error text, ADD failing_since timestamptz;
      ALTER TABLE watched_transactions ADD dispute_answers jsonb;

      -- No balance has borne these out, so they are verified again before they are announced as confirmed.
      UPDATE transfers SET hold = 'AWAITING_QUORUM' WHERE hold = 'AWAITING_CONFIRMATIONS' AND ${NEEDS_BALANCE};
      UPDATE transfers SET verified_by = NULL WHERE historical AND verified_by IS NOT NULL AND ${NEEDS_BALANCE};
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      UPDATE transfers SET hold = 'AWAITING_QUORUM' WHERE hold = 'AWAITING_BALANCE';
      UPDATE transfers SET revert_reason = 'NOT_ON_CHAIN' WHERE status = 'REVERTED' AND revert_reason = 'REJECTED';
      ALTER TABLE watched_transactions DROP dispute_answers;
      ALTER TABLE transfers DROP dispute_evidence, DROP dispute_answers, DROP check_error, DROP failing_since;
      DROP TABLE balance_answers;
    `);
  }
}
