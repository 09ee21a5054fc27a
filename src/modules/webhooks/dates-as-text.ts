import { LRUCache } from 'lru-cache';

const isoTimes = new LRUCache<number, string>({ max: 1000, memoMethod: (ms) => new Date(ms).toISOString() });

/**
 * A copy whose own dates are the text that `JSON.stringify` would make of them. Formatting dates is most of its work
 * on an event, and a round's events share most of theirs.
 */
export function withDatesAsText(fields: object): Record<string, unknown> {
  const copy: Record<string, unknown> = { ...fields };
  for (const name in copy) {
    const value = copy[name];
    if (value instanceof Date) copy[name] = isoTimes.memo(value.getTime());
  }
  return copy;
}
