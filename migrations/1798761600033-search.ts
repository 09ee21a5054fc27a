import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a search ignore letter case, and find a watch by the transaction that replaced it. */
export class Search1798761600033 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Most texts have no capitals. Other indexes find those, so they are left out and cost nothing to write.
      CREATE INDEX accounts_with_capitals ON accounts (lower(external_ref)) WHERE external_ref <> lower(external_ref);
      CREATE INDEX addresses_with_capitals ON addresses (lower(address)) WHERE address <> lower(address);
      CREATE INDEX transfers_with_capitals ON transfers (lower(tx_hash)) WHERE tx_hash <> lower(tx_hash);

      CREATE INDEX watched_transactions_by_replacement ON watched_transactions (replaced_by) WHERE replaced_by IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    // This is the first step back to 0.1.0. A much later one would refuse such a chain, after the others had dropped their data.
    const [chain] = (await runner.query(
      `SELECT id FROM chains WHERE family NOT IN ('evm', 'stellar', 'reported') LIMIT 1`,
    )) as { id: string }[];
    if (chain)
      throw new Error(
        `Release 0.1.0 cannot open a database with the chain ${chain.id}. Restore a dump from before it was added.`,
      );

    await runner.query(
      'DROP INDEX accounts_with_capitals, addresses_with_capitals, transfers_with_capitals, watched_transactions_by_replacement',
    );
  }
}
