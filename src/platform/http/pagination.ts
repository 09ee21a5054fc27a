import { z } from 'zod';
import { InvalidInputError } from '../../domain';
import { IntegerField, TextField } from './fields';

export class LimitQuery {
  @IntegerField({ min: 1, max: 1000, optional: true, example: 50 })
  limit = 50;
}

export class PageQuery extends LimitQuery {
  @TextField({ optional: true, description: 'The `nextCursor` of the page before.' })
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A time in milliseconds that both `Date` and PostgreSQL can hold. */
export const cursorTime = z
  .int()
  .min(0)
  .max(Date.UTC(9999, 11, 31));

/** Turns a position in one list into opaque text and back. A cursor from another list is refused. */
export class CursorCodec<Position> {
  private readonly schema: z.ZodType<[string, Position]>;

  constructor(
    private readonly list: string,
    position: z.ZodType<Position>,
  ) {
    this.schema = z.tuple([z.literal(list), position]);
  }

  /** For a list that is ordered by a sequence number. */
  static bySequence(list: string): CursorCodec<number> {
    return new CursorCodec(list, z.int().min(0));
  }

  encode(position: Position): string {
    return Buffer.from(JSON.stringify([this.list, position])).toString('base64url');
  }

  decode(cursor: string | undefined, field = 'cursor'): Position | undefined {
    if (cursor === undefined) return undefined;
    try {
      return this.schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()))[1];
    } catch {
      throw InvalidInputError.at(field, 'is not a cursor that this list issued');
    }
  }

  /** Makes a page from rows that were read with a limit one above the page's. */
  page<Row, Item>(
    rows: Row[],
    limit: number,
    positionOf: (row: Row) => Position,
    present: (row: Row) => Item,
  ): Page<Item> {
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      items: rows.slice(0, limit).map(present),
      nextCursor: last === undefined ? null : this.encode(positionOf(last)),
    };
  }
}

/** Makes a page from rows that carry their position as `seq`, which the caller does not see. */
export function pageBySequence<Row extends { seq: number }>(
  cursors: CursorCodec<number>,
  rows: Row[],
  limit: number,
): Page<Omit<Row, 'seq'>> {
  return cursors.page(
    rows,
    limit,
    (row) => row.seq,
    ({ seq, ...item }) => item,
  );
}
