import { hash } from 'node:crypto';

/**
 * A version 8 UUID that depends only on `seed`, and starts with `prefix`, which is up to 12 hex digits.
 * Consumers keep these ids to recognise repeats, so the derivation must never change.
 */
export function derivedId(seed: string, prefix = ''): string {
  const hex = prefix + hash('sha256', seed, 'hex');
  // The parts are joined, since a concatenation would keep all of them in memory.
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `8${hex.slice(12, 15)}`,
    `8${hex.slice(15, 18)}`,
    hex.slice(18, 30),
  ].join('-');
}
