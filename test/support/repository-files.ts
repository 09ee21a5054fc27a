import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');

/** Reads a file by its path from the repository's root. */
export const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
