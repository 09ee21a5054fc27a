import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, Parser } from 'csv-parse';
import { StartupError } from '../../platform/config';

const REQUIRED = ['externalRef', 'chainId', 'address'] as const;
const COLUMNS = [...REQUIRED, 'asset', 'assets', 'memo', 'label', 'fromBlock'] as const;
export type SheetColumn = (typeof COLUMNS)[number];

/** A header that resembles one of these is refused. Ignoring it would misroute or miss deposits if it was meant. */
const LOOK_ALIKES = {
  asset: /asset|token|currency|symbol/,
  memo: /memo|tag/,
  fromBlock: /block|height|ledger/,
};
/** What `GET /addresses.csv` has in these columns for an address that is still as it was registered. */
const AS_REGISTERED = { status: 'ACTIVE', assetFromBlocks: '', accountFromBlock: '' };
/** Exports put an apostrophe before a text that a spreadsheet would take for a formula. */
const FORMULA_ESCAPE = /^'(?=[-=+@＝＋－＠])/;
const INVISIBLE_END = /^[\u200B-\u200F\u202A-\u202E\u2060]{1,8}|[\u200B-\u200F\u202A-\u202E\u2060]{1,8}$/g;
const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 50;

export interface SheetRow {
  line: number;
  bytesRead: number;
  cells: Partial<Record<SheetColumn, string>>;
  /** Whether it has a value beyond the header's last column, which means that its cells have slipped. */
  overflows: boolean;
  /** Its cells that have several lines, in any column. */
  multiline: string[];
  /** In a file from `GET /addresses.csv`: the column that holds what a registration cannot restore. */
  unrestorable?: string;
}

interface Line {
  record: string[];
  /** How much of the file has been read, up to this record's end. */
  info: { lines: number; records: number; bytes: number };
}

/** Gives `Line`s. The option `info` would too, but it copies all of the parser's counters twice for each record. */
class LineParser extends Parser {
  override push(record: string[] | null): boolean {
    const { lines, records, bytes } = this.info;
    return super.push(record && ({ record, info: { lines, records, bytes } } satisfies Line));
  }
}

/** Text that was copied from a page may end in a character that has no width. */
function trimmed(value: string): string {
  return value.trim().replace(INVISIBLE_END, '').trim();
}

function simplified(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function columnNamed(name: string): SheetColumn | undefined {
  return COLUMNS.find((column) => simplified(column) === simplified(name));
}

function linesOf(path: string, delimiter: string): AsyncIterable<Line> {
  const parser = new LineParser({
    delimiter,
    bom: true,
    ltrim: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: 64 * 1024,
  });
  // The pipeline's error comes out of the parser too.
  return pipeline(createReadStream(path), parser, () => undefined) as AsyncIterable<Line>;
}

/** A CSV file of addresses, however a spreadsheet has saved it. It can be read many times, and is never held in memory. */
export class Sheet {
  private readonly columns: (SheetColumn | undefined)[];
  readonly ignoredColumns: string[];
  private readonly isOurExport: boolean;

  private constructor(
    private readonly path: string,
    readonly delimiter: string,
    private readonly header: Line,
  ) {
    this.columns = header.record.map(columnNamed);
    this.isOurExport = Object.keys(AS_REGISTERED).every((name) => header.record.includes(name));
    this.ignoredColumns = header.record.filter((name) => name.trim() !== '' && !columnNamed(name));

    const twice = COLUMNS.find((column) => this.columns.indexOf(column) !== this.columns.lastIndexOf(column));
    if (twice) throw new StartupError(`Line ${header.info.lines}: the header has the column ${twice} twice.`);
    for (const [column, pattern] of Object.entries(LOOK_ALIKES)) {
      const similar = this.ignoredColumns.find((name) => pattern.test(simplified(name)));
      const isNamed = this.columns.some((each) => each?.startsWith(column));
      if (similar && !isNamed) {
        throw new StartupError(
          `Line ${header.info.lines}: is the column "${similar}" meant as ${column}? Rename it to that, or remove it.`,
        );
      }
    }
  }

  /** The header decides the separator: it is the one under which some early line names the required columns. */
  static async open(path: string): Promise<Sheet> {
    let fewestMissing: readonly SheetColumn[] = REQUIRED;
    for (const delimiter of DELIMITERS) {
      try {
        for await (const line of linesOf(path, delimiter)) {
          const missing = REQUIRED.filter(
            (column) => !line.record.some((name) => columnNamed(name) === column),
          );
          if (missing.length === 0) return new Sheet(path, delimiter, line);
          if (missing.length < fewestMissing.length) fewestMissing = missing;
          if (line.info.records > MAX_TITLE_LINES) break;
        }
      } catch (error) {
        if (!(error instanceof CsvError)) throw new StartupError((error as Error).message);
      }
    }
    throw new StartupError(
      `${path} has no header line with ${fewestMissing.join(', ')}. It must be a CSV file in UTF-8.`,
    );
  }

  /** No fewer than it has rows, and found without parsing it. The NUL is that of UTF-16. */
  async countLines(): Promise<number> {
    let lines = 1;
    for await (const text of createReadStream(this.path, 'latin1') as AsyncIterable<string>)
      lines += text.match(/\r\0?\n|[\r\n]/g)?.length ?? 0;
    return lines;
  }

  async *rows(): AsyncGenerator<SheetRow> {
    try {
      for await (const { record, info } of linesOf(this.path, this.delimiter)) {
        const values = record.map(trimmed);
        if (info.records <= this.header.info.records || values.every((value) => value === '')) continue;
        const cells: SheetRow['cells'] = {};
        for (const [position, column] of this.columns.entries())
          if (column && values[position]) cells[column] = values[position].replace(FORMULA_ESCAPE, '');
        const exported = (name: string): string => record[this.header.record.indexOf(name)] ?? '';
        // The spaces around a memo are part of it, and there they are meant.
        if (this.isOurExport && exported('memo') !== trimmed(exported('memo')))
          cells.memo = exported('memo').replace(FORMULA_ESCAPE, '');
        // Exports that are joined together repeat their header.
        if (REQUIRED.every((column) => cells[column]?.length && columnNamed(cells[column]) === column))
          continue;
        yield {
          line: info.lines,
          bytesRead: info.bytes,
          cells,
          overflows: values.slice(this.columns.length).some(Boolean),
          multiline: values.filter((value) => /[\r\n]/.test(value)),
          unrestorable: this.isOurExport
            ? Object.entries(AS_REGISTERED).find(
                ([name, value]) => ![value, ''].includes(exported(name).trim()),
              )?.[0]
            : undefined,
        };
      }
    } catch (error) {
      throw error instanceof CsvError
        ? new StartupError(`${this.path} is not valid CSV. ${error.message}`)
        : error;
    }
  }
}
