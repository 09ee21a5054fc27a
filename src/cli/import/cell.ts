import { InvalidInputError } from '../../domain';
import { ESCAPED_FORMULA } from '../../platform/http';
import type { SheetColumn } from './header';

/** What databases and programs export in place of a missing value. */
const NO_VALUE = /^(?:\\N|[(<[{]?(?:null|nil|none|nan|n\/?a|undefined|empty|blank)[)>\]}]?|[-–—?.¤∅␀]+)$/i;
/** What spreadsheets write for a value that they could not work out or show. */
const LOST_VALUE =
  /^(?:#(?:N\/A|[\p{Lu}/0]+[!?])|#{2,}|Err:\d+|\[object \w+\]|System\.Byte\[\]|[(<[](?:BLOB|CLOB|binary data)\b.*)$/u;
/** The formula `="…"`, with which an export keeps a spreadsheet from reading a text as a number. */
const TEXT_FORMULA = /^="((?:[^"]|"")*)"$/;

export const SCIENTIFIC = /^\d([.,]\d+)?E\+\d+$/i;
export const GROUPED = /^\d{1,3}(?<separator>[\s,.'’])\d{3}(\k<separator>\d{3})*$/;
export const ZERO_DECIMALS = /[.,]0{1,2}$/;

/** Other ways to show a number: with any count of zero decimals, in Indian groups, and with Java's exponent. */
const SHOWN_AS_NUMBER = /^(?:\d+[.,]0+|\d\d?(?:,\d\d)+,\d{3}|\d[.,]\d+E-?\d+)$/i;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const YEAR = String.raw`(?:19|20)\d\d`;
const DATES = [
  String.raw`\d\d?-${MONTH}(?:-\d\d)?|${MONTH}-\d\d`,
  String.raw`(?:\d\d?/\d\d?/|\d\d\.\d\d\.)(?:${YEAR}|\d\d)`,
  String.raw`\d\d-\d\d-${YEAR}|${YEAR}[-/]\d\d[-/]\d\d`,
];
const DATE = new RegExp(String.raw`^(?:${DATES.join('|')})(?: [\d:]+)?$`);

/** Signs that an identifier was changed on its way into the file, each with what to say. */
const DAMAGE: [sign: RegExp, cause: string][] = [
  // SQL's or Python's quotes, a spreadsheet's mark for text, or quotes that were doubled once too often.
  [/^[NEbu]'.*'$|^(?:'|\\?")|"$|^[“‘].*[”’]$/s, 'has quotes at its ends. Remove them'],
  [/\\[\\"']|^\\x/, "has a database's backslash escape. Export the table as CSV, with no escapes"],
  // The `?` of a query, as in `r…?dt=1`, stands for no lost character.
  [/\?(?!\w+=)/, 'has a ? where a character may have been lost. Save the original as "CSV UTF-8"'],
  [/(?:\.{3}|…)$/, 'was cut short, or had not loaded yet'],
  [/^(?=.*[０-９])[\d０-９]+$/, 'has full-width digits. Type it again with plain ones'],
  [/^=/, 'is a formula, and not its result'],
  [/^(?:#(?!\d)|\/\/|-- )/, "is a spreadsheet's error, or a row that was commented out"],
];
/** PostgreSQL and MySQL write these escapes for control characters, in their formats with tabs between values. */
const CONTROL_ESCAPE = /\\[tnr0]/;

interface Terms {
  /** Whether any text could be right in this column, so that nothing later would notice a wrong one. */
  isIdentifier: boolean;
  delimiter: string;
}

/** The value that a cell stands for, or undefined for none. Throws `InvalidInputError` where that is in doubt. */
export function valueOf(column: SheetColumn, text: string, terms: Terms): string | undefined {
  const refuse = (message: string): never => {
    throw InvalidInputError.at(column, message);
  };
  if (text.includes('\uFFFD')) refuse('is not UTF-8. Save the file as "CSV UTF-8"');
  // A text that also ends in an apostrophe is more likely in SQL's quotes than an escaped formula.
  if (ESCAPED_FORMULA.test(text) && !(terms.isIdentifier && text.endsWith("'"))) return text.slice(1);
  const [, literal] = TEXT_FORMULA.exec(text) ?? [];
  if (literal !== undefined) return literal.replaceAll('""', '"') || undefined;
  if (LOST_VALUE.test(text)) refuse(`is ${text}, which an export writes for a value that it has lost`);

  // A word such as NIL or Nan may be a token's symbol or a name, and not a missing value.
  const mayBeWord = column !== 'fromBlock' && /^(?!null$)[a-z]+$/i.test(text);
  if (!terms.isIdentifier && NO_VALUE.test(text) && !mayBeWord) return undefined;

  const doubt = lostDigits(column, text) ?? (terms.isIdentifier ? damageOf(text, terms) : undefined);
  if (doubt) refuse(`${doubt}. If that is really the value, write it as ="${text.replaceAll('"', '""')}"`);
  return text;
}

function damageOf(text: string, { delimiter }: Terms): string | undefined {
  if (NO_VALUE.test(text)) return `is ${text}, which an export writes for no value`;
  if (DATE.test(text)) return turnedInto('date', text);
  if (SHOWN_AS_NUMBER.test(text) || GROUPED.test(text.replace(ZERO_DECIMALS, '')))
    return turnedInto('number', text);
  if (delimiter === '\t' && CONTROL_ESCAPE.test(text))
    return `${text} has a database's escape for a tab or a line end. Export the table as CSV`;
  const [, cause] = DAMAGE.find(([sign]) => sign.test(text)) ?? [];
  return cause && `${text} ${cause}`;
}

/** Scientific notation usually drops digits. The block number 2.1000000E+07 has them all. */
function lostDigits(column: SheetColumn, text: string): string | undefined {
  if (column === 'label' || !SCIENTIFIC.test(text)) return undefined;
  const [mantissa = '', exponent] = text.split(/E\+/i);
  const hasEveryDigit = mantissa.length - 2 >= Number(exponent);
  return column === 'fromBlock' && hasEveryDigit ? undefined : turnedInto('number', text);
}

function turnedInto(kind: 'date' | 'number', text: string): string {
  return `a spreadsheet has turned it into the ${kind} ${text}. Format the column as text, and enter it again`;
}
