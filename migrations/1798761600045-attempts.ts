import type { MigrationInterface, QueryRunner } from 'typeorm';

const NEW_TABLES = ['watch_spends', 'withdrawals', 'withdrawal_transactions'];
const REFERENCE_INDEX = `CREATE INDEX events_by_reference ON events ((data ->> 'reference')) WHERE type LIKE 'transaction.%'`;

/** Withdrawals, and what a watch must keep to be one of their attempts. */
export class Attempts1798761600045 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE watched_transactions
        ADD self_contained boolean NOT NULL DEFAULT false,
        ADD is_signed boolean NOT NULL DEFAULT false,
        ADD carries integer NOT NULL DEFAULT 0,
        ADD is_unjudged boolean NOT NULL DEFAULT false,
        ADD unjudged_revision bigint,
        ADD start_height bigint,
        ADD rival_hash text,
        ADD further jsonb,
        ADD ended_height bigint;
      UPDATE watched_transactions SET execution = execution || '{"isTruncated": true}'
      WHERE jsonb_array_length(execution -> 'payments') = 100 AND execution -> 'completeAssets' = '[]';
      UPDATE watched_transactions SET next_check_at = 'infinity' WHERE look_until <= now();
      DROP INDEX watched_transactions_still_looked_for;
      CREATE INDEX watched_transactions_looked_for ON watched_transactions (chain_id, next_check_at)
        WHERE finished_at IS NULL OR look_until IS NOT NULL;
      CREATE INDEX watched_transactions_unjudged ON watched_transactions (chain_id, updated_at) WHERE is_unjudged;

      CREATE TABLE watch_spends (
        watch_id uuid NOT NULL REFERENCES watched_transactions ON DELETE CASCADE,
        name text COLLATE "C" NOT NULL,
        PRIMARY KEY (watch_id, name)
      );
      CREATE INDEX watch_spends_by_name ON watch_spends (name);
      INSERT INTO watch_spends (watch_id, name)
      SELECT DISTINCT id, name FROM watched_transactions,
        jsonb_array_elements_text(coalesce(request -> 'inputs', jsonb_build_array(sender || ':' || nonce))) name
      WHERE finished_at IS NULL AND request IS NOT NULL AND request -> 'isUnchecked' IS NULL AND name IS NOT NULL;

      CREATE TABLE withdrawals (
        id uuid PRIMARY KEY,
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        reference text,
        chain_id text NOT NULL,
        payee text COLLATE "C" NOT NULL,
        asset_id integer NOT NULL,
        asset text NOT NULL,
        amount text NOT NULL,
        raw_amount text NOT NULL,
        memo text,
        status text NOT NULL DEFAULT 'PENDING' CHECK (status IN ('PENDING', 'PAID', 'UNPAID', 'NEEDS_REVIEW')),
        reason text CHECK ((reason IS NOT NULL) = (status = 'NEEDS_REVIEW')),
        resolved_as_paid boolean,
        since_height bigint NOT NULL,
        offered_height bigint,
        search_height bigint,
        version integer NOT NULL DEFAULT 1,
        created_at timestamptz NOT NULL DEFAULT now(),
        updated_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX withdrawals_by_status ON withdrawals (status, seq);
      CREATE INDEX withdrawals_by_chain ON withdrawals (chain_id, seq) WHERE seq IS NOT NULL;
      CREATE INDEX withdrawals_by_payee ON withdrawals (payee, seq);
      CREATE INDEX withdrawals_to_search ON withdrawals (chain_id, search_height) WHERE search_height IS NOT NULL;

      CREATE TABLE withdrawal_transactions (
        withdrawal_id uuid NOT NULL,
        tx_hash text COLLATE "C" NOT NULL,
        seq bigint GENERATED ALWAYS AS IDENTITY,
        chain_id text NOT NULL,
        is_attempt boolean NOT NULL,
        result text NOT NULL
          CHECK (result IN ('OPEN', 'PAID', 'VOID', 'OTHER_AMOUNT', 'UNKNOWN', 'REPLACING', 'UNCLAIMED')),
        height bigint,
        is_resolved boolean NOT NULL DEFAULT false,
        PRIMARY KEY (withdrawal_id, tx_hash)
      );
      CREATE INDEX withdrawal_transactions_by_hash ON withdrawal_transactions (tx_hash);
      CREATE INDEX withdrawal_transactions_by_height ON withdrawal_transactions (chain_id, height) WHERE height IS NOT NULL;

      DROP INDEX events_by_reference;
      ${REFERENCE_INDEX} OR type LIKE 'withdrawal.%';
    `);
    for (const table of NEW_TABLES) {
      await runner.query(`
        CREATE TRIGGER refuse_older_releases BEFORE INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_releases()
      `);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX events_by_reference;
      ${REFERENCE_INDEX};
      DROP TABLE ${NEW_TABLES.join()};
      UPDATE watched_transactions SET look_until = NULL WHERE carries > 0;
      DROP INDEX watched_transactions_looked_for;
      CREATE INDEX watched_transactions_still_looked_for ON watched_transactions (chain_id, look_until)
        WHERE look_until IS NOT NULL;
      ALTER TABLE watched_transactions DROP self_contained, DROP is_signed, DROP carries, DROP is_unjudged, DROP rival_hash,
        DROP unjudged_revision, DROP start_height, DROP further, DROP ended_height;
    `);
  }
}
