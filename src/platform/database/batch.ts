type Value = string | number | boolean | null | undefined;

/** A column's SQL type, and how to get its value from a row. */
export type BatchColumn<Row> = [type: string, valueOf: (row: Row) => Value];

export interface Batch {
  /** A SELECT that yields the rows. */
  select: string;
  /** The statement's own parameters, and then the batch's. */
  parameters: unknown[];
}

// ASCII's unit and record separators. No stored text contains a control character.
const SEPARATOR = '\x1f';
const NULL = '\x1e';

/**
 * Binds many rows to one statement, whose own parameters are `leading`, from $1 on.
 * Each column travels as one delimited string: as arrays, quoting and parsing them took a fifth of a rescan's time.
 * A column that is the same in all rows travels as that one value.
 */
export function batchOf<Row>(
  rows: readonly Row[],
  columns: Record<string, BatchColumn<Row>>,
  leading: unknown[] = [],
): Batch {
  const selected: string[] = [];
  const parameters = [...leading];
  for (const [name, [type, valueOf]] of Object.entries(columns)) {
    const values = rows.map((row) => valueOf(row));
    if (type === 'text' && values.some(containsSeparator))
      throw new Error('A text to be stored holds a separator.');
    const [first] = values;
    const placeholder = `$${parameters.length + 1}`;
    // The first column makes the rows, so it is never sent as one value.
    if (selected.length > 0 && values.every((value) => value === first)) {
      selected.push(`${placeholder}::text::${type} AS ${name}`);
      parameters.push(first);
    } else {
      selected.push(`unnest(string_to_array(${placeholder}, chr(31), chr(30)))::${type} AS ${name}`);
      // A single empty string would be read as no value at all. The extra value prevents that, and the LIMIT drops it.
      parameters.push([...values.map((value) => value ?? NULL), NULL].join(SEPARATOR));
    }
  }
  return { select: `SELECT ${selected.join(', ')} LIMIT ${rows.length}`, parameters };
}

function containsSeparator(value: Value): boolean {
  return typeof value === 'string' && value.includes(SEPARATOR);
}
