import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Gives each account a role. Nearly all are customers, so the indexes leave those out, and registering customers costs
 * no more. `IS NOT NULL` keeps each index to the statements that compare that column.
 */
export class AccountRoles1798761600044 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE accounts ADD role text NOT NULL DEFAULT 'CUSTOMER' CHECK (role IN ('CUSTOMER', 'HOUSE', 'GAS'));
      CREATE INDEX accounts_own ON accounts (id) INCLUDE (role) WHERE role <> 'CUSTOMER' AND id IS NOT NULL;
      CREATE INDEX accounts_by_role ON accounts (role, seq) WHERE role <> 'CUSTOMER' AND seq IS NOT NULL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE accounts DROP role');
  }
}
