import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Users1798761600002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE users (
        username text COLLATE "C" PRIMARY KEY,
        password_hash text NOT NULL,
        role text NOT NULL CHECK (role IN ('READ', 'OPERATOR', 'ADMIN')),
        created_at timestamptz NOT NULL DEFAULT now()
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE users');
  }
}
