import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets an erasure find each copy of a watch's reference, and of a reason that an admin gave. */
export class ErasableTexts1798761600042 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const auditedText = `coalesce(after ->> 'reference', before ->> 'reference', after ->> 'reason')`;
    await runner.query(`
      CREATE INDEX audit_log_by_text ON audit_log ((${auditedText})) WHERE ${auditedText} IS NOT NULL;
      CREATE INDEX events_by_reference ON events ((data ->> 'reference')) WHERE type LIKE 'transaction.%';
      CREATE INDEX adjustments_by_reason ON adjustments (reason);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX audit_log_by_text, events_by_reference, adjustments_by_reason');
  }
}
