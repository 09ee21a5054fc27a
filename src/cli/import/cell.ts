import { InvalidInputError } from '../../domain';
import type { SheetColumn } from './sheet';

/** What databases and programs export in place of a missing value. */
const NO_VALUE = /^(?:\\N|[(<[{]?(?:null|nil|none|nan|n\/?a|undefined|empty|blank)[)>\]}]?|[-–—?.]+)$/i;
/** What they write for a value that they could not work out or show. */
const LOST_VALUE =
  /^(?:#(?:N\/A|[\p{Lu}/0]+[!?])|#{2,}|Err:\d+|\[object \w+\]|[(<[](?:BLOB|CLOB|binary data)[)>\]])$/u;
/** Keeps a spreadsheet from reading a text as a number. */
const TEXT_FORMULA = /^="([^"]*)"$/;
/** SQL's or Python's quotes, a spreadsheet's mark for text, or quotes that were doubled once too often. */
const WRAPPED = /^(?:[NEbu]?'.*'|'\d+|\\?".*"|[“‘].*[”’])$/s;

export const SCIENTIFIC = /^\d([.,]\d+)?E\+\d+$/i;
export const GROUPED = /^\d{1,3}(?<separator>[\s,.'’])\d{3}(\k<separator>\d{3})*$/;
export const ZERO_DECIMALS = /[.,]0{1,2}$/;
const DATE = /^(?:\d{1,2}-)?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:-\d\d)?$/;

/**
 * The value that a cell stands for, or undefined for none. Throws `InvalidInputError` where that is in doubt.
 * `namesCustomer` if any text will do in its column, so that nothing later would notice a wrong one.
 */
export function valueOf(column: SheetColumn, text: string, namesCustomer: boolean): string | undefined {
  const refuse = (message: string): never => {
    throw InvalidInputError.at(column, message);
  };
  if (text.includes('\uFFFD')) refuse('is not UTF-8. Save the file as "CSV UTF-8"');
  const [, literal] = TEXT_FORMULA.exec(text) ?? [];
  if (literal !== undefined) return literal || undefined;
  if (LOST_VALUE.test(text)) refuse(`is ${text}, which an export writes for a value that it has lost`);

  const ifMeant = `If that is really the value, write it as ="${text}"`;
  // NIL is a token too, and Nan a name.
  const mayBeWord = !namesCustomer && column !== 'fromBlock' && /^(?!null$)[a-z]+$/i.test(text);
  if (NO_VALUE.test(text) && !mayBeWord)
    return namesCustomer ? refuse(`is ${text}, which an export writes for no value. ${ifMeant}`) : undefined;
  if (namesCustomer && WRAPPED.test(text)) refuse(`has quotes around its value: ${text}. Remove them`);

  const lostDigits =
    SCIENTIFIC.test(text) && column !== 'label' && !(column === 'fromBlock' && hasEveryDigit(text));
  const isDate = DATE.test(text) && /\d/.test(text);
  if (lostDigits || (namesCustomer && (isDate || isFormattedNumber(text)))) {
    refuse(
      `a spreadsheet has turned it into the ${isDate ? 'date' : 'number'} ${text}. Format the column as text, and enter it again. ${ifMeant}`,
    );
  }
  return text;
}

/** Scientific notation usually drops digits. 2.1000000E+07 has them all. */
function hasEveryDigit(scientific: string): boolean {
  const [mantissa = '', exponent] = scientific.split(/E\+/i);
  return mantissa.length - 2 >= Number(exponent);
}

function isFormattedNumber(text: string): boolean {
  const whole = text.replace(ZERO_DECIMALS, '');
  return GROUPED.test(whole) || (whole !== text && /^\d+$/.test(whole));
}
