import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Keys of `sync_runs.pass_memory`, old and new, each with the start of its value so that no chain's id can match. */
const PASS_MEMORY_KEYS = [
  ['"suspects": [', '"failedInOutage": ['],
  ['"stubborn": t', '"isRepeat": t'],
  ['"stubborn": f', '"isRepeat": f'],
  ['"witnessAtOnce": t', '"alwaysAskCanaries": t'],
  ['"witnessAtOnce": f', '"alwaysAskCanaries": f'],
] as const;

/** Admits any chain family, gives the follower's lease a row of its own, and renames what an account pass remembers. */
export class ChainFamilies1798761600007 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE chains DROP CONSTRAINT chains_family_check,
        DROP COLUMN next_poll_at, DROP COLUMN lease_epoch, DROP COLUMN lease_until;

      -- Apart from the chain's row, which ingestion and registration may keep locked without a break.
      CREATE TABLE follower_leases (
        id text PRIMARY KEY,
        next_poll_at timestamptz NOT NULL DEFAULT now(),
        lease_epoch bigint,
        lease_until timestamptz
      );
    `);
    for (const [old, renamed] of PASS_MEMORY_KEYS) await this.renameKey(runner, old, renamed);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const [old, renamed] of PASS_MEMORY_KEYS) await this.renameKey(runner, renamed, old);
    await runner.query(`
      DROP TABLE follower_leases;
      ALTER TABLE chains ADD CONSTRAINT chains_family_check CHECK (family IN ('evm', 'stellar', 'reported')),
        ADD COLUMN next_poll_at timestamptz NOT NULL DEFAULT now(),
        ADD COLUMN lease_epoch bigint, ADD COLUMN lease_until timestamptz;
    `);
  }

  private async renameKey(runner: QueryRunner, from: string, to: string): Promise<void> {
    await runner.query(
      'UPDATE sync_runs SET pass_memory = replace(pass_memory::text, $1, $2)::jsonb WHERE pass_memory IS NOT NULL',
      [from, to],
    );
  }
}
