import type { MigrationInterface, QueryRunner } from 'typeorm';

/** API keys, the console's sessions, and the audit log. From here on, a webhook's URL and secrets may be encrypted. */
export class Access1798761600019 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE api_keys (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text NOT NULL,
        digest text COLLATE "C" NOT NULL UNIQUE,
        scopes text[] NOT NULL,
        expires_at timestamptz,
        last_used_at timestamptz,
        created_by text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE sessions (
        digest text COLLATE "C" PRIMARY KEY,
        username text COLLATE "C" NOT NULL REFERENCES users ON DELETE CASCADE,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX sessions_by_user ON sessions (username, expires_at);

      CREATE TABLE audit_log (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        seq bigint GENERATED ALWAYS AS IDENTITY,
        at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
        actor text COLLATE "C" NOT NULL,
        ip text,
        action text COLLATE "C" NOT NULL,
        target_id text COLLATE "C",
        before jsonb,
        after jsonb,
        request_id text
      );
      CREATE INDEX audit_log_by_time ON audit_log (at, seq);
      CREATE INDEX audit_log_by_actor ON audit_log (actor, at, seq);
      CREATE INDEX audit_log_by_action ON audit_log (action, at, seq);
      CREATE INDEX audit_log_by_target ON audit_log (target_id, at, seq);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DO $$ BEGIN
        IF EXISTS (SELECT FROM webhooks WHERE url LIKE 'encrypted:%' OR secret LIKE 'encrypted:%' OR previous_secret LIKE 'encrypted:%') THEN
          RAISE EXCEPTION 'Webhooks are encrypted. Start once with none first in ASSET_SYNC_ENCRYPTION_KEYS, and try again.';
        END IF;
      END $$;
      DROP TABLE audit_log, sessions, api_keys;
    `);
  }
}
