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

/** The cursors of a list whose rows carry their position as `seq`. */
export class SequenceCursors extends CursorCodec<number> {
  constructor(list: string) {
    super(list, isSequenceNumber);
  }

  pageOf<Row extends { seq: number }, Item>(
    rows: Row[],
    limit: number,
    present: (row: Row) => Item,
  ): Page<Item> {
    return this.page(rows, limit, ({ seq }) => seq, present);
  }
}

function parseCursor(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, 'base64url').toString());
  } catch {
    return undefined;
  }
}
