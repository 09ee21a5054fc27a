import { isString } from 'class-validator';
import { InvalidInputError } from '../../domain';
import { isPairOf, isSequenceNumber, type PositionGuard } from './cursor-position';
import { ValidateInt, ValidateString } from './validation/decorators';

export class LimitQuery {
  @ValidateInt({ minimum: 1, maximum: 1000, required: false, example: 50 })
  limit = 50;
}

export class PageQuery extends LimitQuery {
  @ValidateString({ required: false, description: 'The `nextCursor` of the page before.' })
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Turns a position in one list into opaque text and back. A cursor from another list is refused. */
export class CursorCodec<Position> {
  constructor(
    private readonly list: string,
    private readonly isPosition: PositionGuard<Position>,
  ) {}

  /** A codec for a list that is ordered by a sequence number. */
  static bySequence(list: string): CursorCodec<number> {
    return new CursorCodec(list, isSequenceNumber);
  }

  encode(position: Position): string {
    return Buffer.from(JSON.stringify([this.list, position])).toString('base64url');
  }

  decode(cursor: string | undefined, field = 'cursor'): Position | undefined {
    if (cursor === undefined) return undefined;
    const content = parseCursor(cursor);
    if (isPairOf(isString, this.isPosition)(content) && content[0] === this.list) return content[1];
    throw InvalidInputError.at(field, 'is not a cursor that this list issued');
  }

  /** Makes a page from up to `limit + 1` rows. The extra row only shows that there is a next page. */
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

function parseCursor(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    return undefined;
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
