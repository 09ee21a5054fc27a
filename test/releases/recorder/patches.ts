import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Changes a number that no setting reaches, in a built file as a replica loads it. None may change the form of a row. */
interface Patch {
  file: string;
  pattern: string;
  replacement: string;
}

/**
 * Under libfaketime, a signal handler that interrupts a wait sees the true time. PostgreSQL checks its timeouts in one,
 * and would now and then end a healthy transaction as five years overdue.
 */
export const NO_DATABASE_TIMEOUTS: Patch[] = [
  { file: 'database.js', pattern: '_timeout = \\$\\{[^}]+\\}', replacement: '_timeout = 0' },
];

/** The program leaves work for later only past thousands of rows, which would make a recording many times larger. */
export const SMALL_BATCHES: Patch[] = [
  {
    file: 'announcements.repository.js',
    pattern: 'TRANSFERS_AT_ONCE = \\d+',
    replacement: 'TRANSFERS_AT_ONCE = 2',
  },
  { file: 'webhook-chores.repository.js', pattern: 'ROWS_AT_ONCE = \\d+', replacement: 'ROWS_AT_ONCE = 2' },
];

/** Changes of balances stay in their journal, which is otherwise emptied every few seconds. */
export const NO_FOLDING: Patch[] = [
  { file: 'folding.job.js', pattern: 'everyMs = \\d+', replacement: 'everyMs = 3600000' },
];

/** The variables that make a replica run with these patches, and no others. */
export function patched(...patches: Patch[][]): Record<string, string> {
  return {
    NODE_OPTIONS: `--import=${pathToFileURL(join(__dirname, 'patch-loader.mjs')).href}`,
    RECORDER_PATCHES: JSON.stringify(patches.flat()),
  };
}
