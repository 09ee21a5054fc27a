import type { MigrationInterface, QueryRunner } from 'typeorm';

/** What a watch needs to tell whether the payee got the money, and to stay open while endpoints disagree. */
export class Withdrawals1798761600013 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE watched_transactions
        ADD reference text,
        ADD expect jsonb,
        ADD given_from text,
        ADD given_nonce bigint,
        ADD request jsonb,
        ADD execution jsonb,
        ADD paid boolean,
        ADD fee jsonb,
        ADD dispute text CHECK (dispute IN ('OPEN', 'SETTLED')),
        ADD look_until timestamptz;
      CREATE INDEX watched_transactions_by_reference ON watched_transactions (reference, seq)
        WHERE reference IS NOT NULL;
      CREATE INDEX watched_transactions_still_looked_for ON watched_transactions (chain_id, look_until)
        WHERE look_until IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE watched_transactions DROP reference, DROP expect, DROP given_from, DROP given_nonce, DROP request,
        DROP execution, DROP paid, DROP fee, DROP dispute, DROP look_until;
    `);
  }
}
