import { randomUUID } from 'node:crypto';

const MAX_COUNT = 0xfff;

let last = { atMs: 0, time: '', count: 0 };

/**
 * A version 7 UUID: the time, a count within that millisecond, and 62 random bits. Each is above the last, so rows are
 * added at the end of an index, where random ids would touch a page apiece.
 */
export function orderedId(): string {
  const atMs = Math.max(Date.now(), last.count < MAX_COUNT ? last.atMs : last.atMs + 1);
  if (atMs === last.atMs) last.count++;
  else {
    const hex = atMs.toString(16).padStart(12, '0');
    last = { atMs, time: `${hex.slice(0, 8)}-${hex.slice(8)}`, count: 0 };
  }
  return `${last.time}-7${last.count.toString(16).padStart(3, '0')}${randomUUID().slice(18)}`;
}
