import type { TransferRow } from '../ingestion/transfer-plan';
import { liveRow } from '../ingestion/transfer-state';
import { decideByArrival } from './decide-by-arrival';
import { decideBySequence } from './decide-by-sequence';
import { sameBlock, type Statement, type ReportDecision } from './statement';

/**
 * Decides where a transfer is after a report, or refuses the report. `remembered` is what its source said before, and
 * is undefined if the transfer is new or was stored by 0.1.0.
 */
export function decideReport(
  rows: readonly TransferRow[],
  remembered: Statement[] | undefined,
  report: Statement,
): ReportDecision {
  const known = remembered ?? rows.map((row) => statementOf(row, []));
  const row = liveRow(rows);
  const live = row && statementOf(row, known);
  if (report.sequence !== null) return decideBySequence(known, live, report);

  const decision = decideByArrival(known, live, report);
  if ('refusal' in decision || known.every(({ sequence }) => sequence === null)) return decision;
  // A confirmation in another block would wait for the live one's revert, and is not remembered here.
  const confirmsAnother = report.status === 'CONFIRMED' && !isSameState(report, live);
  return isSameState(decision.current, live) && !confirmsAnother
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
