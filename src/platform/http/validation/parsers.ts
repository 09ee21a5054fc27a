import { isISO8601 } from 'class-validator';

// Each parser gives the text back if it cannot read it, and the field's rule then refuses it.

export function parseWholeNumber(text: string): number | string {
  return /^\d+$/.test(text) ? Number(text) : text;
}

export function parseBoolean(text: string): boolean | string {
  return text === 'true' || text === 'false' ? text === 'true' : text;
}

/** ISO 8601 also has week dates, which `Date` cannot read, and times without a zone, which are ambiguous. */
const DATE_OR_ZONED_TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d))?$/;

export function parseDate(text: string): Date | string {
  // A query string turns the + of an unescaped offset into a space.
  const iso = text.trim().replace(/ (?=\d\d:\d\d$)/, '+');
  const day = DATE_OR_ZONED_TIME.exec(iso)?.[1];
  return day !== undefined && isISO8601(iso) && isInCalendar(day) ? new Date(iso) : text;
}

/** `Date` reads 30 February as a day in March. The strict mode of `isISO8601` would refuse 0001-01-01 too. */
function isInCalendar(day: string): boolean {
  return new Date(day).toISOString().startsWith(day);
}
