import { Client } from 'pg';
import { onCleanup } from '../support/cleanup';
import { createDatabase } from '../support/database';
import { type KindOfChain, Oracle } from './oracle';

export interface JudgedDatabase<Block extends { hash: string | null }> {
  databaseUrl: string;
  /** A connection that meets no faults. */
  db: Client;
  oracle: Oracle<Block>;
}

/** A new database, and the oracle that judges it. */
export async function judgedDatabase<Block extends { hash: string | null }>(
  kind: KindOfChain<Block>,
  isNumbered = true,
): Promise<JudgedDatabase<Block>> {
  const databaseUrl = (await createDatabase()).DATABASE_URL!;
  const db = new Client(databaseUrl);
  await db.connect();
  onCleanup(() => db.end());
  const oracle = new Oracle(db, isNumbered, kind);
  await oracle.install();
  return { databaseUrl, db, oracle };
}
