import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from 'pg';
import type { QueryRunner } from 'typeorm';

/** Even an idle replica that only serves the API reads its chains every four seconds. */
const LISTEN_MS = 5000;
const BETWEEN_LOOKS_MS = 50;

/**
 * Looks at the database's other clients, apart from those that wait for their turn to migrate. Their mere name proves
 * nothing, since a pooler keeps a stopped replica's connections, or hides a running one's name between transactions.
 */
const LOOK = `
  WITH others AS (
    SELECT pid, application_name FROM pg_stat_activity
    WHERE datname = current_database() AND usesysid IS NOT NULL AND pid <> pg_backend_pid()
      AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND NOT granted)
  )
  SELECT pg_backend_pid() AS "ownPid", EXISTS (SELECT FROM others) AS "hasOthers",
    EXISTS (SELECT FROM others JOIN pg_locks USING (pid) WHERE relation = 'chains'::regclass
      AND application_name IN ('asset-sync', nullif(current_setting('application_name'), ''))) AS "hasReplica"`;

interface Look {
  ownPid: number;
  hasOthers: boolean;
  hasReplica: boolean;
}

/**
 * Whether a replica of any release is running. All keep reading `chains`, so this locks that table for the rest of the
 * transaction, and sees who comes to wait. It takes no other lock, and so cannot deadlock.
 */
export async function isReplicaRunning(runner: QueryRunner): Promise<boolean> {
  // A replica that is frozen in a transaction would never give the lock up.
  if ((await look(runner)).hasReplica) return true;
  await runner.query('LOCK TABLE chains');
  const { processID } = (await runner.connect()) as Client & { processID: number };
  const deadline = performance.now() + LISTEN_MS;
  while (performance.now() < deadline) {
    const { ownPid, hasOthers, hasReplica } = await look(runner);
    // A pooler makes up the process id that it tells its client. Its other clients may have no connection at the moment.
    if (hasReplica || (!hasOthers && ownPid === processID)) return hasReplica;
    await sleep(BETWEEN_LOOKS_MS);
  }
  return false;
}

async function look(runner: QueryRunner): Promise<Look> {
  // A transaction would otherwise keep seeing the sessions as they were at its first look.
  await runner.query('SELECT pg_stat_clear_snapshot()');
  return ((await runner.query(LOOK)) as [Look])[0];
}
