// Sets of block heights are stored as int8multirange.

/** SQL for such a set as a JSON list of `{fromBlock, toBlock}`, with both ends included. */
export function blockRangesSql(column: string): string {
  return `(SELECT coalesce(json_agg(json_build_object('fromBlock', lower(span), 'toBlock', upper(span) - 1)), '[]')
           FROM unnest(${column}) span)`;
}

/** SQL for the set of the heights between two parameters, both included. */
export function blockSpanSql(from: string, to: string): string {
  return `int8multirange(int8range(${from}, greatest(${from}, ${to}::bigint + 1)))`;
}

/** SQL for whether a row's `from_block` must be lowered after the confirmed blocks $2 to $3 were replaced. */
export const STARTS_IN_REPLACED_SQL = 'from_block BETWEEN $2::bigint + 1 AND $3::bigint + 1';
