import type { Sql } from './sql';

/**
 * The spellings that `column` may have for `text` if the case of A to Z is ignored. The search needs an index on
 * `lower(column)` of the rows that have capitals.
 */
export async function spellingsInAnyCase(
  sql: Sql,
  table: string,
  column: string,
  text: string,
): Promise<string[]> {
  const lowerCase = text.replace(/[A-Z]/g, (capital) => capital.toLowerCase());
  const rows = await sql.query<{ spelling: string }>(
    `SELECT DISTINCT ${column} AS spelling FROM ${table} WHERE lower(${column}) = $1 AND ${column} <> lower(${column})`,
    [lowerCase],
  );
  return [lowerCase, ...rows.map(({ spelling }) => spelling)];
}
