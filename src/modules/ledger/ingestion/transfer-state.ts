import type { TransferStatus } from '../../../domain';

/** What the state machines need to know of a stored row, or of an observation. */
export interface StatusInBlock {
  status: TransferStatus;
  blockHeight: number;
  blockHash: string | null;
}

const RANK: Record<TransferStatus, number> = { SEEN: 0, CONFIRMED: 1, REVERTED: 2 };

/** A row's status only moves forward, which is what lets consumers take its events in any order. */
export function isAhead(status: TransferStatus, of: TransferStatus): boolean {
  return RANK[status] > RANK[of];
}

/** Of the rows that share a key, at most one is live. */
export function liveRow<Row extends StatusInBlock>(rows: readonly Row[]): Row | undefined {
  return rows.find((row) => row.status !== 'REVERTED');
}
