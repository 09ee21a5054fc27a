import { StartupError } from '../../platform/config';
import type { Line } from './lines';

export const REQUIRED = ['externalRef', 'chainId', 'address'] as const;
const COLUMNS = [...REQUIRED, 'asset', 'assets', 'memo', 'label', 'fromBlock', 'role'] as const;
export type SheetColumn = (typeof COLUMNS)[number];

export const DELIMITERS = [',', ';', '\t', '|'];

/** A column whose name only resembles one of ours is refused. If it was meant, ignoring it would misroute or miss deposits. */
const LOOK_ALIKES = {
  asset: /asset|token|currency|symbol/,
  memo: /memo|tag/,
  fromBlock: /block|height|ledger/,
};

function simplified(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function columnNamed(name: string): SheetColumn | undefined {
  return COLUMNS.find((column) => simplified(column) === simplified(name));
}

/** The line that names a file's columns. Throws `StartupError` if their meaning is in doubt. */
export class Header {
  /** The column at each position, or undefined for one that is not imported. */
  readonly columns: (SheetColumn | undefined)[];
  readonly ignoredColumns: string[];
  /** The positions that have no name, except those at the start, where programs number their rows. */
  private readonly unnamed: number[];

  constructor(readonly line: Line) {
    const names = line.record.map((name) => name.trim());
    this.columns = names.map(columnNamed);
    this.ignoredColumns = names.filter((name) => name !== '' && !columnNamed(name));
    const firstNamed = names.findIndex(Boolean);
    this.unnamed = [...names.keys()].filter((position) => position > firstNamed && !names[position]);

    const fault = this.fault();
    if (fault) throw new StartupError(`Line ${line.number}: ${fault}`);
  }

  /**
   * Whether a separator inside a value may have pushed these cells to the right. An empty cell beyond the header counts
   * too, since it may be the row's own last cell.
   */
  isExceededBy(values: string[]): boolean {
    return values.length > this.columns.length || this.unnamed.some((position) => values[position]);
  }

  /** Whether another header has each imported column at the same position. */
  isRepeatedBy(names: string[]): boolean {
    return (
      this.columns.every((column, position) => column === columnNamed(names[position] ?? '')) &&
      !names.slice(this.columns.length).some(Boolean)
    );
  }

  private fault(): string | undefined {
    const { columns } = this;
    const twice = COLUMNS.find((column) => columns.indexOf(column) !== columns.lastIndexOf(column));
    if (twice) return `the header has the column ${twice} twice.`;

    // A spreadsheet that took each line for one cell pads it with its own separator, which would end up in the values.
    const padded = this.line.record.find(
      (name) => columnNamed(name) && DELIMITERS.some((delimiter) => name.trim().includes(delimiter)),
    );
    if (padded) return `the column ${JSON.stringify(padded)} holds a second kind of separator. Use only one.`;

    for (const [column, pattern] of Object.entries(LOOK_ALIKES)) {
      const similar = this.ignoredColumns.find((name) => pattern.test(simplified(name)));
      if (similar && !columns.some((each) => each?.startsWith(column)))
        return `is the column "${similar}" meant as ${column}? Rename it to that, or remove it.`;
    }
    return undefined;
  }
}
