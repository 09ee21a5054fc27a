import type { TransferRow } from '../ingestion/transfer-plan';
import { liveRow } from '../ingestion/transfer-state';
import { judgeByArrival } from './judge-by-arrival';
import { judgeBySequence } from './judge-by-sequence';
import { sameBlock, type Statement, type Verdict } from './statement';

/**
 * Decides where a transfer is after a report, or refuses the report. `remembered` holds what its source said before,
 * and is undefined if the transfer is new or was stored by 0.1.0.
 */
export function judge(
  rows: readonly TransferRow[],
  remembered: Statement[] | undefined,
  report: Statement,
): Verdict {
  const known = remembered ?? rows.map((row) => statementOf(row, []));
  const row = liveRow(rows);
  const live = row && statementOf(row, known);
  if (report.sequence !== null) return judgeBySequence(known, live, report);

  const verdict = judgeByArrival(known, live, report);
  if ('refusal' in verdict || known.every(({ sequence }) => sequence === null)) return verdict;
  // A confirmation in another block would wait for the live one's revert, and is not remembered here.
  const confirmsAnother = report.status === 'CONFIRMED' && !isSameState(report, live);
  return isSameState(verdict.current, live) && !confirmsAnother
    ? { statements: known, current: live }
    : { refusal: 'is needed, since an earlier report of this transfer had one' };
}

function statementOf(row: TransferRow, known: readonly Statement[]): Statement {
  const { status, blockHeight, blockHash, amount, direction } = row;
  const confirmedByCount = known.some((each) => each.confirmedByCount && sameBlock(each, row));
  return { status, blockHeight, blockHash, amount, direction, sequence: null, confirmedByCount };
}

function isSameState(a: Statement | undefined, b: Statement | undefined): boolean {
  return a && b ? a.status === b.status && sameBlock(a, b) : a === b;
}
