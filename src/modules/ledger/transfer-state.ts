import type { TransferStatus } from '../../providers';

/** What the state machine needs to know of a stored row, or of a claim about one. */
export interface Placed {
  status: TransferStatus;
  blockHeight: number;
  blockHash: string | null;
}

/** `canonical` sightings were read from the chain itself just now. `reported` ones may be old, repeated or reordered. */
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

/** Decides what a sighting does to the rows that share its key, oldest first. At most one of them is live. */
export function decide<Row extends Placed>(
  rows: readonly Row[],
  sighting: Placed,
  source: Source,
): Decision<Row> {
  const live = rows.find((row) => row.status !== 'REVERTED');
  const subject =
    source === 'canonical' ? canonicalSubject(live, sighting) : reportedSubject(rows, live, sighting);
  if (subject)
    return { kind: RANK[sighting.status] > RANK[subject.status] ? 'advance' : 'keep', row: subject };

  // A mere SEEN in another block may be an old report. The live row stands until that block is confirmed.
  if (live && source === 'reported' && sighting.status === 'SEEN') return { kind: 'keep', row: live };

  // The revert of a block that we never saw is stored too, so that a late report of that block changes nothing.
  const isLive = sighting.status !== 'REVERTED';
  return {
    kind: 'create',
    displaces: isLive ? live : undefined,
    replaces: isLive ? (live ?? rows.at(-1)) : undefined,
    recurrence: rows.filter((row) => row.blockHash === sighting.blockHash).length,
  };
}

/** Reverted rows are no subject: if their block has come back, so has the money, as a new transfer. */
function canonicalSubject<Row extends Placed>(live: Row | undefined, sighting: Placed): Row | undefined {
  return live?.blockHash === sighting.blockHash ? live : undefined;
}

function reportedSubject<Row extends Placed>(
  rows: readonly Row[],
  live: Row | undefined,
  report: Placed,
): Row | undefined {
  if (report.blockHash === null) return live ?? rows.at(-1);
  return (
    rows.find((row) => row.blockHash === report.blockHash) ??
    // A row that never had a hash is the same event, unless it was reverted at another height.
    rows.find((row) => row.blockHash === null && (row === live || row.blockHeight === report.blockHeight))
  );
}
