// Shapes that leave PostgreSQL one sensible plan. Its statistics are missing or wrong for whatever was just stored, and
// it then expects a single row where there are millions.
import { allOf, type Parameters } from './sql';

/**
 * SQL for a condition that only filters. The planner cannot see into it, so it chooses no index for its sake, and expects
 * nearly all rows to pass.
 */
export function filterSql(condition: string): string {
  return `nullif(${condition}, false) IS NOT NULL`;
}

/**
 * SQL for the first rows of a SELECT whose ORDER BY is that of an index. A planner that expects fewer rows than the limit
 * would fetch and sort all that match, so the inner limit is hidden from it. The outer one keeps the estimated cost low,
 * or the statement would be compiled first.
 */
export function firstRowsSql(orderedSelect: string, limit: string | number): string {
  return `SELECT * FROM (${orderedSelect} LIMIT (SELECT ${limit}::bigint)) first_rows LIMIT ${limit}`;
}

/** SQL for all rows of such a SELECT. They are read from the index, even if the planner expects most of the table. */
export function allRowsSql(orderedSelect: string): string {
  return firstRowsSql(orderedSelect, 'NULL');
}

/**
 * SQL that runs `lookUp` once for each row of `keys`, a FROM item whose columns it may name. Given a join or a list, the
 * planner may read the whole table instead, even once for each key.
 */
export function forEachSql(keys: string, lookUp: string): string {
  return `SELECT found.* FROM ${keys}, LATERAL (${lookUp} OFFSET 0) found`;
}

interface PageQuery {
  /** From SELECT to the table's name. */
  select: string;
  /** Values that columns must have, if given. Each column has an index that goes on with `order`. The rarest comes first. */
  keys: Record<string, string | undefined>;
  where: string;
  order: string[];
  direction: 'ASC' | 'DESC';
  limit: number;
}

/** SQL for a page of a list, read from the index of the first key that is given. */
export function pageSql(query: PageQuery, bind: Parameters['bind']): string {
  const { select, keys, where, order, direction, limit } = query;
  const [leading, ...others] = Object.keys(keys).filter((column) => keys[column] !== undefined);
  // With `=`, the planner would drop the column from the order, which other indexes could then give too.
  const conditions = allOf(
    leading && `${leading} = ANY(${bind([keys[leading]])})`,
    ...others.map((column) => filterSql(`${column} = ${bind(keys[column])}`)),
    where,
  );
  const columns = (leading ? [leading, ...order] : order).map((column) => `${column} ${direction}`);
  return firstRowsSql(`${select} WHERE ${conditions} ORDER BY ${columns.join()}`, bind(limit));
}

/**
 * A condition that is true, for a statement that has foreign keys checked. A connection keeps the plan of such a check,
 * so one that it made for a small table would go on reading the whole table for each row. The setting ends with the
 * transaction.
 */
export const CHECKS_KEYS_BY_INDEX_SQL = `(SELECT set_config('enable_seqscan', 'off', true)) = 'off'`;
