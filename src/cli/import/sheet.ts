import { CsvError } from 'csv-parse';
import type { FieldError } from '../../domain';
import { StartupError } from '../../platform/config';
import { columnNamed, DELIMITERS, Header, REQUIRED, type SheetColumn } from './header';
import { countLines, type Line, linesOf, openText, type TextFile } from './lines';

/** What `GET /addresses.csv` has in these columns for an address that is still as it was registered. */
const AS_REGISTERED = { status: 'ACTIVE', assetFromBlocks: '', accountFromBlock: '' };
const INVISIBLE_END = /^[\u200B-\u200F\u202A-\u202E\u2060]{1,8}|[\u200B-\u200F\u202A-\u202E\u2060]{1,8}$/g;
/** What database clients print under a table's header, and after its last row. */
const RULER_OR_COUNT = /^(?:[-+]{3,}|\(\d+ rows?( affected)?\))$/;
const MAX_TITLE_LINES = 50;

export interface SheetRow {
  line: number;
  bytesRead: number;
  cells: Partial<Record<SheetColumn, string>>;
  /** Only our own export has one. A column of that name in another file holds another system's ids. */
  accountId?: string;
  /** The row's cells that have several lines, in any column. */
  multiline: string[];
  /** Why the row cannot be imported, whatever its values mean. */
  fault?: FieldError;
}

/** Text that was copied from a page may end in a character that has no width. */
function trimmed(value: string): string {
  return value.trim().replace(INVISIBLE_END, '').trim();
}

/** A CSV file of addresses, however a spreadsheet has saved it. It can be read many times, and is never loaded whole. */
export class Sheet {
  private readonly isOurExport: boolean;

  private constructor(
    private readonly file: TextFile,
    readonly delimiter: string,
    private readonly header: Header,
  ) {
    this.isOurExport = Object.keys(AS_REGISTERED).every((name) => header.line.record.includes(name));
  }

  /** The header decides the separator: it is the one under which some early line names the required columns. */
  static async open(path: string): Promise<Sheet> {
    let fewestMissing: readonly SheetColumn[] = REQUIRED;
    for (const delimiter of DELIMITERS) {
      try {
        const file = await openText(path);
        for await (const line of linesOf(file, delimiter)) {
          const missing = missingIn(line.record);
          if (missing.length === 0) return new Sheet(file, delimiter, new Header(line));
          if (missing.length < fewestMissing.length) fewestMissing = missing;
          if (line.place > MAX_TITLE_LINES) break;
        }
      } catch (error) {
        if (!(error instanceof CsvError)) throw new StartupError((error as Error).message);
      }
    }
    throw new StartupError(
      `${path} has no header line with ${fewestMissing.join(', ')}. It must be a CSV file in UTF-8.`,
    );
  }

  get ignoredColumns(): string[] {
    return this.header.ignoredColumns.filter((name) => !this.isOurExport || name !== 'accountId');
  }

  countLines(): Promise<number> {
    return countLines(this.file);
  }

  async *rows(): AsyncGenerator<SheetRow> {
    try {
      for await (const line of linesOf(this.file, this.delimiter)) {
        const row = this.rowOf(line);
        if (row) yield row;
      }
    } catch (error) {
      throw error instanceof CsvError
        ? new StartupError(`${this.file.path} is not valid CSV. ${error.message}`)
        : error;
    }
  }

  /** The row that a line stands for, or undefined for a blank line, a title or a header. */
  private rowOf(line: Line): SheetRow | undefined {
    const { record, number, place, bytesRead } = line;
    const values = record.map(trimmed);
    if (values.every((value) => value === '')) return undefined;
    const cells: SheetRow['cells'] = {};
    for (const [position, column] of this.header.columns.entries())
      if (column && values[position]) cells[column] = values[position];
    // The spaces around a memo are part of it, and in our own export they are meant.
    if (this.isOurExport && this.exported(line, 'memo')) cells.memo = this.exported(line, 'memo');

    // Exports that are joined together repeat their header. The first test spares most rows the slower second.
    const isHeader =
      values.some((value) => /^[\W_]*address[\W_]*$/i.test(value)) && missingIn(values).length === 0;
    if (place === this.header.line.place || (isHeader && this.header.isRepeatedBy(values))) return undefined;
    if (place < this.header.line.place && !REQUIRED.every((column) => cells[column])) return undefined;
    const fault = isHeader
      ? { field: 'row', message: 'is a header with other columns than the first. Import each part by itself' }
      : this.faultOf(line, values);
    return {
      line: number,
      bytesRead,
      cells,
      accountId: (this.isOurExport && trimmed(this.exported(line, 'accountId'))) || undefined,
      multiline: values.filter((value) => /[\r\n]/.test(value)),
      fault,
    };
  }

  private faultOf(line: Line, values: string[]): FieldError | undefined {
    const ofRow = (message: string): FieldError => ({ field: 'row', message });
    if (line.place < this.header.line.place)
      return ofRow('is above the header, as after sorting. Move it down, or remove it if it is a title');
    if (values.every((value) => value === '' || RULER_OR_COUNT.test(value)))
      return ofRow('belongs to a table that was printed for reading. Export the table as CSV');
    if (this.header.isExceededBy(values))
      return ofRow(
        `has more cells than the header has names. Quote values that hold "${this.delimiter}", and name every column`,
      );
    if (!this.isOurExport) return undefined;

    const [changed] =
      Object.entries(AS_REGISTERED).find(
        ([name, value]) => ![value, ''].includes(this.exported(line, name).trim()),
      ) ?? [];
    const message =
      'cannot be imported, so other deposits would be announced than before. Register this address through the API, or clear the cell';
    return changed === undefined ? undefined : { field: changed, message };
  }

  private exported({ record }: Line, name: string): string {
    return record[this.header.line.record.indexOf(name)] ?? '';
  }
}

function missingIn(names: string[]): SheetColumn[] {
  const columns = names.map(columnNamed);
  return REQUIRED.filter((column) => !columns.includes(column));
}
