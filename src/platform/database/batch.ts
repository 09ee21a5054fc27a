type Value = string | number | boolean | null | undefined;

/** A column's SQL type, and how to get its value from a row. */
type Column<Row> = [type: string, valueOf: (row: Row) => Value];

// ASCII's unit and record separators. No stored text holds a control character.
const SEPARATOR = '\x1f';
const NULL = '\x1e';

/**
 * Rows as a SELECT with bound parameters from $1 on, for the largest inserts. Each column travels as one delimited
 * string: quoting array elements in the driver and parsing them in the server took a fifth of a rescan's time.
 */
export function batchOf<Row>(
  rows: readonly Row[],
  columns: Record<string, Column<Row>>,
): { select: string; parameters: string[] } {
  const entries = Object.entries(columns);
  const selected = entries.map(
    ([name, [type]], index) => `unnest(string_to_array($${index + 1}, chr(31), chr(30)))::${type} AS ${name}`,
  );
  const parameters = entries.map(([, [type, valueOf]]) => {
    const values = rows.map((row) => valueOf(row) ?? NULL);
    if (type === 'text' && values.some(breaksBatch))
      throw new Error('A text to be stored holds a separator.');
    // One value more than the LIMIT lets through, or a single empty string would read as no value at all.
    values.push(NULL);
    return values.join(SEPARATOR);
  });
  return { select: `SELECT ${selected.join(', ')} LIMIT ${rows.length}`, parameters };
}

function breaksBatch(value: Value): boolean {
  return value !== NULL && typeof value === 'string' && value.includes(SEPARATOR);
}
