import { BALLAST_ROWS } from './ballast';
import type { Execution } from './plan-log';

/** Enough to look into a few dozen indexes, and less than it takes to read one table's ballast. */
export const BASE_BUFFERS = 300;
/** Enough to write a row with all of its indexes. */
const BUFFERS_PER_ROW = 30;

/** Statements that count, add up or sort all rows that match, by a part of their text. They may spend buffers on those rows. */
const NEED_ALL_MATCHES: Record<string, RegExp> = {
  'counts unread blocks': /AS "unreadBlocks"/,
  'counts deposits in review': /in_review GROUP BY/,
  'counts unfinished watches': /AS unfinished/,
  'finds disputes among the unfinished watches': /dispute IS NOT DISTINCT FROM 'OPEN'/,
  'counts pending withdrawals, and those in review': /open_withdrawals GROUP BY/,
  'counts unfinished runs': /SELECT count\(\*\) FROM .* FROM sync_runs WHERE finished_at IS NULL/,
  'looks at each unfinished run that somebody asked for': /AS "toBlock" FROM .* automatic = false/,
  "counts a run's addresses": /'total', count\(\*\)/,
  'counts pending and dead deliveries': /AS backlog|AS "deadDeliveries"/,
  "joins a batch of addresses into the filter's text": /AS suffixes/,
  'lowers the fromBlock of a batch of addresses': /UPDATE addresses SET from_block = CASE/,
  'adds up balances': /AS "unknownAddresses"/,
  'adds up what came after a block or a time': /\) sums\) later/,
  "looks up the balances of an account's addresses, up to 10,000":
    /OFFSET 10000 LIMIT 1$|WHERE account_id = \$\d+ AND nullif\(chain_id/,
  "joins all of a chain's unread ranges": /ORDER BY reason <> 'CATCH_UP_DEFERRED'/,
  'finds the first and the last of the events to replay': /SET replay_seqs = range_merge/,
  'counts the rows in a range of blocks': /\) rows OFFSET 10+ LIMIT 1$/,
  'sorts the rows in a range of blocks': /block_height(, 0\))? ASC .* ORDER BY block_time DESC/,
  'reads by time no more rows than its range of blocks has': /OR place > 10+ LIMIT/,
};

/** Statements that meet the rows which the step before has deleted. PostgreSQL keeps those until a vacuum. */
const PASS_DELETED_ROWS: Record<string, RegExp> = {
  "passes over a reconciliation's items that have just matched":
    /^(?!.*symbol).*(FROM|UPDATE) reconciliation_items .*WHERE reconciliation_id = \$1/,
};

function rowsNeeded({ text, rowsHandled, rowsMatched }: Execution): number {
  const isIn = (named: Record<string, RegExp>) => Object.values(named).some((pattern) => pattern.test(text));
  if (isIn(PASS_DELETED_ROWS)) return rowsHandled + BALLAST_ROWS / 4;
  // The cap keeps a statement from earning buffers by reading the same rows again and again.
  return isIn(NEED_ALL_MATCHES) ? rowsHandled + Math.min(rowsMatched, 2 * BALLAST_ROWS) : rowsHandled;
}

/** Describes each statement that has used more buffers than its rows explain. */
export function overBudget(executions: Execution[]): string[] {
  const descriptions = new Map<string, string>();
  for (const execution of executions) {
    const { text, buffers, scans } = execution;
    const budget = BASE_BUFFERS + BUFFERS_PER_ROW * rowsNeeded(execution);
    if (buffers > budget)
      descriptions.set(
        text,
        [`${buffers} buffers, of ${budget} allowed`, ...scans.slice(0, 3), text].join('\n'),
      );
  }
  return [...descriptions.values()];
}

/** The exceptions that no statement needs any more. */
export function unusedExceptions(executions: Execution[]): string[] {
  return Object.entries({ ...NEED_ALL_MATCHES, ...PASS_DELETED_ROWS })
    .filter(([, pattern]) => !executions.some(({ text }) => pattern.test(text)))
    .map(([reason]) => reason);
}
