import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSafeNumber, parse } from 'lossless-json';

const directory = process.env.RECORDINGS_DIR;

/** For suites on providers' real answers, which others recorded and which are not part of this repository. */
export const describeWithRecordings = directory ? describe : describe.skip;

/** Numbers that a float cannot hold come as strings. */
export function recording(...path: string[]): any {
  return parse(readFileSync(join(directory!, ...path), 'utf8'), null, (digits) =>
    isSafeNumber(digits) ? Number(digits) : digits,
  );
}

/** The recordings in a folder whose names hold this text. */
export function recordingsIn(folder: string, text: string): any[] {
  return readdirSync(join(directory!, folder))
    .filter((name) => name.includes(text))
    .sort()
    .map((name) => recording(folder, name));
}
