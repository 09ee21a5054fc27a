import { Client } from 'pg';
import { runSql } from '../../tools/devkit/postgres-cluster';
import { onCleanup } from './cleanup';
import type { TestDatabase } from './database';

interface OnDatabase {
  database: TestDatabase;
}

/** Runs a statement in a transaction of its own, and gives a function that commits it. */
export async function hold({ database }: OnDatabase, statement: string): Promise<() => Promise<unknown>> {
  const client = new Client(database.DATABASE_URL);
  await client.connect();
  onCleanup(() => client.end());
  await client.query(`BEGIN; ${statement}`);
  return () => client.query('COMMIT');
}

/** The server's processes whose statements wait for a lock. */
export async function waiterPids({ database }: OnDatabase): Promise<number[]> {
  const waiting = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  return (await runSql<{ pid: number }>(database.DATABASE_URL!, waiting)).map(({ pid }) => pid);
}

export async function countWaiters(on: OnDatabase): Promise<number> {
  return (await waiterPids(on)).length;
}
