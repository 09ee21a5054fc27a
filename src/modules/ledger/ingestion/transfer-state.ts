import type { TransferStatus } from '../../../domain';

/** What the state machine needs to know of a stored row, or of an observation. */
export interface StatusInBlock {
  status: TransferStatus;
  blockHeight: number;
  blockHash: string | null;
}

/** `canonical` observations were read from the chain itself just now. `reported` ones may be old, repeated or reordered. */
export type Source = 'canonical' | 'reported';

export type Decision<Row> =
  | { kind: 'keep'; row: Row }
  | { kind: 'advance'; row: Row }
  | {
      kind: 'create';
      /** The live row that the new one proves wrong, which must be reverted. */
      displaces: Row | undefined;
      replaces: Row | undefined;
      /** How many rows with this key this very block has had before. */
      recurrence: number;
    };

const RANK: Record<TransferStatus, number> = { SEEN: 0, CONFIRMED: 1, REVERTED: 2 };

/** Decides what an observation does to the rows that share its key, oldest first. At most one of them is live. */
export function decide<Row extends StatusInBlock>(
  rows: readonly Row[],
  observed: StatusInBlock,
  source: Source,
): Decision<Row> {
  const live = rows.find((row) => row.status !== 'REVERTED');
  const match = source === 'canonical' ? matchCanonical(live, observed) : matchReported(rows, live, observed);
  if (match) return { kind: RANK[observed.status] > RANK[match.status] ? 'advance' : 'keep', row: match };

  // A SEEN in another block may be an old report. The live row stands until that block is confirmed.
  if (live && source === 'reported' && observed.status === 'SEEN') return { kind: 'keep', row: live };

  // The revert of a block that we never saw is stored too, so that a late report of that block changes nothing.
  const isLive = observed.status !== 'REVERTED';
  return {
    kind: 'create',
    displaces: isLive ? live : undefined,
    replaces: isLive ? (live ?? rows.at(-1)) : undefined,
    recurrence: rows.filter((row) => row.blockHash === observed.blockHash).length,
  };
}

/** A reverted row never matches. If its block comes back, the money is announced again, as a new transfer. */
function matchCanonical<Row extends StatusInBlock>(
  live: Row | undefined,
  observed: StatusInBlock,
): Row | undefined {
  return live?.blockHash === observed.blockHash ? live : undefined;
}

function matchReported<Row extends StatusInBlock>(
  rows: readonly Row[],
  live: Row | undefined,
  report: StatusInBlock,
): Row | undefined {
  if (report.blockHash === null) return live ?? rows.at(-1);
  return (
    rows.find((row) => row.blockHash === report.blockHash) ??
    // A row that never had a hash is the same event, unless it was reverted at another height.
    rows.find((row) => row.blockHash === null && (row === live || row.blockHeight === report.blockHeight))
  );
}
