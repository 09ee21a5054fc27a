import { ConflictError } from '../../../domain';
import type { TransferRow } from '../ingestion/transfer-plan';
import { isAhead, liveRow } from '../ingestion/transfer-state';
import { sameBlock, type Statement } from './statement';

/** Whether the live row can go on as the transfer at `current`, or must be replaced. */
export function canBecome(row: TransferRow, current: Statement): boolean {
  if (isAhead(row.status, current.status)) return false;
  if (row.blockHash !== null) return sameBlock(row, current);
  // A numbered report at another height is sure to be of another block.
  if (current.sequence !== null && !sameBlock(row, current)) return false;
  // A hash is part of the id. A restored database that hears only the report with the hash must credit the same id,
  // so a SEEN row gives way when its hash comes. A confirmed one stays, rather than take back what was credited.
  return current.blockHash === null || row.status === 'CONFIRMED';
}

/** The newest row in the report's block. One that gave way to a row with a hash stands for no block. */
export function rowNamedBy(rows: readonly TransferRow[], report: Statement): TransferRow | undefined {
  const gaveWay = (row: TransferRow): boolean =>
    row.status === 'REVERTED' && row.blockHash === null && !row.wasConfirmed;
  return rows.findLast((row) => sameBlock(row, report) && (report.blockHash === null || !gaveWay(row)));
}

/** A transaction that is mined again may move another amount, but within one block it cannot. */
export function requireSameMoney(rows: readonly TransferRow[], report: Statement): void {
  const live = liveRow(rows);
  const lacksHash = report.blockHash === null || live?.blockHash === null;
  const row =
    rowNamedBy(rows, report) ??
    (lacksHash ? live : undefined) ??
    (report.amount === '0' ? rows.at(-1) : undefined);
  const field = (['amount', 'direction'] as const).find((each) => row && row[each] !== report[each]);
  if (row && field)
    throw ConflictError.at(field, `differs from that of the stored transfer ${row.id}`, 'transfer_conflict');
}
