import type { SheetRow } from './sheet';

const COLUMNS = ['externalRef', 'address', 'memo'] as const;
/** A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. */
const LONG_NUMBER = /^[1-9]\d{15,}$/;
const ROUNDED = /^\d{15}0+$/;

/**
 * Finds columns whose long numbers a spreadsheet has rounded. A true number may end in zeros too, so a column is
 * refused only if all of its long numbers do.
 */
export class RoundedNumbers {
  /** Each column's first rounded number, or null once a number has shown that it keeps all digits. */
  private readonly first = new Map<string, { line: number; text: string } | null>();

  note({ cells, line }: SheetRow): void {
    for (const column of COLUMNS) {
      const text = cells[column] ?? '';
      if (!LONG_NUMBER.test(text)) continue;
      if (!ROUNDED.test(text)) this.first.set(column, null);
      else if (!this.first.has(column)) this.first.set(column, { line, text });
    }
  }

  faults(): { line: number; message: string }[] {
    return [...this.first].flatMap(([column, rounded]) =>
      rounded
        ? {
            line: rounded.line,
            message:
              `${column}: a spreadsheet has rounded ${rounded.text} and the column's other long numbers to 15 digits. ` +
              `Format the column as text, and enter them again. If that is really the value, write it as ="${rounded.text}"`,
          }
        : [],
    );
  }
}
