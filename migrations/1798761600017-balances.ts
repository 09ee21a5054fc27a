import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What each row of a table adds to a balance, and to what is pending. */
const EFFECTS = {
  transfers: (rows: string): string => `
    SELECT asset_id, address, block_height, block_time,
      CASE status WHEN 'CONFIRMED' THEN signed ELSE 0 END AS amount, CASE status WHEN 'SEEN' THEN signed ELSE 0 END AS pending
    FROM ${rows}, LATERAL (SELECT CASE direction WHEN 'INBOUND' THEN amount ELSE -amount END AS signed) sign
    WHERE status <> 'REVERTED' AND direction <> 'SELF'`,
  postings: (rows: string): string =>
    `SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM ${rows} WHERE in_balance`,
  adjustments: (rows: string): string =>
    `SELECT asset_id, address, block_height, block_time, amount, 0::numeric AS pending FROM ${rows}`,
};

function journal(effects: string): string {
  return `INSERT INTO balance_changes (asset_id, first_height, last_time, addresses, heights, amounts, pendings)
    SELECT asset_id, min(block_height), max(block_time), array_agg(address), array_agg(block_height), array_agg(amount), array_agg(pending)
    FROM (${effects}) effects GROUP BY asset_id`;
}

/** One row for each statement and asset costs a commit almost nothing. Updating each address's balance would double its writes. */
function journalTriggers(table: string, effectsOf: (rows: string) => string): string {
  const undone = `SELECT asset_id, address, block_height, block_time, -amount AS amount, -pending AS pending FROM (${effectsOf('old_rows')}) undone`;
  const net = `SELECT asset_id, address, block_height, block_time, sum(amount) AS amount, sum(pending) AS pending
    FROM (${effectsOf('new_rows')} UNION ALL ${undone}) both_sides GROUP BY 1, 2, 3, 4 HAVING sum(amount) <> 0 OR sum(pending) <> 0`;
  const each = `FOR EACH STATEMENT EXECUTE FUNCTION journal_${table}()`;
  return `
    CREATE FUNCTION journal_${table}() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP = 'INSERT' THEN ${journal(effectsOf('new_rows'))};
      ELSIF TG_OP = 'DELETE' THEN ${journal(undone)};
      ELSE ${journal(net)};
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER journal_inserts AFTER INSERT ON ${table} REFERENCING NEW TABLE AS new_rows ${each};
    CREATE TRIGGER journal_updates AFTER UPDATE ON ${table} REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows ${each};
    CREATE TRIGGER journal_deletes AFTER DELETE ON ${table} REFERENCING OLD TABLE AS old_rows ${each};`;
}

export class Balances1798761600017 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE assets ADD wrapped boolean NOT NULL DEFAULT false, ADD full_name text;
      -- A block with no header is fetched again, which gives the fees that these lack.
      ALTER TABLE decoded_blocks ADD notes text;
      UPDATE decoded_blocks SET parent_hash = NULL;

      CREATE TABLE postings (
        seq bigint GENERATED ALWAYS AS IDENTITY,
        block_height bigint NOT NULL,
        block_time timestamptz(3) NOT NULL,
        account_id uuid NOT NULL,
        address_id uuid NOT NULL,
        asset_id integer NOT NULL,
        in_balance boolean NOT NULL,
        kind text NOT NULL,
        amount numeric NOT NULL,
        tx_hash text COLLATE "C" NOT NULL,
        address text COLLATE "C" NOT NULL,
        block_hash text COLLATE "C",
        PRIMARY KEY (tx_hash, address, asset_id, kind)
      );
      CREATE INDEX postings_by_height ON postings (asset_id, block_height);
      CREATE INDEX postings_by_time ON postings (asset_id, block_time, seq);
      CREATE INDEX postings_by_account ON postings (account_id, asset_id, block_time, seq);
      CREATE INDEX postings_by_address ON postings (address_id, asset_id, block_time, seq);

      CREATE TABLE adjustments (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        reconciliation_id uuid NOT NULL,
        address_id uuid NOT NULL,
        asset_id integer NOT NULL,
        block_height bigint NOT NULL,
        block_time timestamptz(3) NOT NULL,
        created_at timestamptz(3) NOT NULL DEFAULT now(),
        amount numeric NOT NULL,
        address text COLLATE "C" NOT NULL,
        reason text NOT NULL,
        created_by text NOT NULL
      );
      CREATE INDEX adjustments_by_address ON adjustments (address, asset_id);

      CREATE TABLE balances (
        asset_id integer NOT NULL,
        address text COLLATE "C" NOT NULL,
        amount numeric NOT NULL,
        pending numeric NOT NULL,
        last_height bigint NOT NULL,
        last_time timestamptz(3) NOT NULL,
        opening_height bigint,
        opening_time timestamptz(3),
        opening_amount numeric,
        unexplained numeric NOT NULL DEFAULT 0
      );
      INSERT INTO balances (asset_id, address, amount, pending, last_height, last_time)
      SELECT asset_id, address, sum(amount), sum(pending), max(block_height), max(block_time)
      FROM (${EFFECTS.transfers('transfers')}) effects GROUP BY 1, 2;
      ALTER TABLE balances ADD PRIMARY KEY (asset_id, address);
      CREATE INDEX balances_by_amount ON balances (asset_id, amount, address);
      CREATE INDEX balances_opened ON balances (asset_id, opening_height, address) WHERE opening_height IS NOT NULL;

      CREATE TABLE balance_changes (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        first_height bigint NOT NULL,
        last_time timestamptz(3) NOT NULL,
        asset_id integer NOT NULL,
        addresses text[] COLLATE "C" NOT NULL,
        heights bigint[] NOT NULL,
        amounts numeric[] NOT NULL,
        pendings numeric[] NOT NULL
      );
      -- They live for seconds, so compressing them would be wasted.
      ALTER TABLE balance_changes ALTER addresses SET STORAGE EXTERNAL, ALTER heights SET STORAGE EXTERNAL,
        ALTER amounts SET STORAGE EXTERNAL, ALTER pendings SET STORAGE EXTERNAL;
    `);
    for (const [table, effectsOf] of Object.entries(EFFECTS))
      await runner.query(journalTriggers(table, effectsOf));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION journal_transfers, journal_postings, journal_adjustments CASCADE;
      DROP TABLE balance_changes, balances, adjustments, postings;
      ALTER TABLE decoded_blocks DROP notes;
      ALTER TABLE assets DROP wrapped, DROP full_name;
    `);
  }
}
