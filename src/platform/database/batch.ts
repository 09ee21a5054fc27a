type Value = string | number | boolean | null | undefined;

/** A column's SQL type, and how to get its value from a row. */
export type BatchColumn<Row> = [type: string, valueOf: (row: Row) => Value];

export interface Batch {
  /** A SELECT that yields the rows. */
  select: string;
  /** The statement's own parameters, and then the batch's. */
  parameters: unknown[];
}

// ASCII's unit and record separators. No stored text holds a control character.
const SEPARATOR = '\x1f';
const NULL = '\x1e';

/**
 * Binds many rows to one statement, whose own parameters are `leading`, from $1 on.
 * Each column travels as one delimited string: as arrays, quoting and parsing them took a fifth of a rescan's time.
 */
export function batchOf<Row>(
  rows: readonly Row[],
  columns: Record<string, BatchColumn<Row>>,
  leading: unknown[] = [],
): Batch {
  const entries = Object.entries(columns);
  const selected = entries.map(
    ([name, [type]], index) =>
      `unnest(string_to_array($${leading.length + index + 1}, chr(31), chr(30)))::${type} AS ${name}`,
  );
  const joined = entries.map(([, [type, valueOf]]) => {
    const values = rows.map((row) => valueOf(row) ?? NULL);
    if (type === 'text' && values.some(holdsSeparator))
      throw new Error('A text to be stored holds a separator.');
    // A single empty string would be read as no value at all. This extra value prevents that, and the LIMIT drops it.
    values.push(NULL);
    return values.join(SEPARATOR);
  });
  return {
    select: `SELECT ${selected.join(', ')} LIMIT ${rows.length}`,
    parameters: [...leading, ...joined],
  };
}

function holdsSeparator(value: Value): boolean {
  return typeof value === 'string' && value.includes(SEPARATOR);
}
