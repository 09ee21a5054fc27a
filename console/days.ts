import type { Route } from './route';

// Days as people enter them, which are in the browser's time zone.

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Earlier than any chain. A year of two digits lands far below it, and would be no bound at all. */
export const FIRST_DAY = '2000-01-01';
export const LAST_DAY = '9999-12-31';

/** Why this is no day, if it is none. */
export function faultOfDay(day: string | undefined): string | undefined {
  if (day === undefined) return undefined;
  // `Date` takes 31 February for a day in March.
  const exists = /^\d{4}-\d\d-\d\d$/.test(day) && (new Date(day).toJSON() as string | null)?.startsWith(day);
  if (!exists) return 'This is not a whole day of the calendar.';
  return day < FIRST_DAY ? 'Give all four digits of the year, from 2000 on.' : undefined;
}

export function startOfDay(day: string): Date {
  return new Date(`${day}T00:00`);
}

export function startOfNextDay(day: string): Date {
  const start = new Date(`${day}T12:00`);
  start.setDate(start.getDate() + 1);
  start.setHours(0);
  return start;
}

export interface DayRange {
  faults: { from?: string; to?: string };
  /** The API's `from` and `to`. Null if a day is wrong: nothing may then be listed or exported without its bound. */
  bounds: { from?: string; to?: string } | null;
}

export function dayRangeOf({ from, to }: Route['query']): DayRange {
  const faults = { from: faultOfDay(from), to: faultOfDay(to) };
  if (from && to && !faults.from && !faults.to && to < from) faults.to = 'This is before the first day.';
  if (faults.from ?? faults.to) return { faults, bounds: null };
  // The API leaves `to` out, and people expect the last day in.
  return {
    faults,
    bounds: { from: from && startOfDay(from).toISOString(), to: to && startOfNextDay(to).toISOString() },
  };
}
