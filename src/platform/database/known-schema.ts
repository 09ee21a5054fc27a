import { MIGRATIONS } from '../../../migrations';

const KNOWN = new Set(MIGRATIONS.map(({ name }) => name));

export function isOfNewerRelease(applied: { name: string }[]): boolean {
  return applied.some(({ name }) => !KNOWN.has(name));
}
