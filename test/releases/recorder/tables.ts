import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';

type Query = (text: string) => Promise<any[]>;

async function tablesOf(query: Query): Promise<string[]> {
  const rows = await query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`);
  return rows.map(({ tablename }) => tablename);
}

/** An empty table would let a migration pass that fails on real rows. */
export async function requireRows(query: Query): Promise<void> {
  const empty = [];
  for (const table of await tablesOf(query)) {
    if ((await query(`SELECT 1 FROM "${table}" LIMIT 1`)).length === 0) empty.push(table);
  }
  if (empty.length > 0) throw new Error(`The scenario leaves no row in ${empty.join(', ')}.`);
}

/** Opening the database changes its files, so pack them first. */
export async function requireRowsEmbedded(dataDir: string): Promise<void> {
  const db = await PGlite.create(join(dataDir, 'postgres'));
  try {
    await requireRows(async (text) => (await db.query(text)).rows);
  } finally {
    await db.close();
  }
}
