import { InconsistentError } from '../../provider-error';

export interface Head {
  height: number;
  /** Null if the node does not tell. */
  timeMs: number | null;
}

/** One endpoint may be this many blocks ahead of another for no bad reason. */
export const USUAL_LEAD = 64;
/** More than any chain that we read makes. */
const MAX_BLOCKS_A_SECOND = 25;

/**
 * Why a head at this height cannot be true, going by the other endpoints' heads. One that merely lags has an old head,
 * and the chain has had time to grow since. One whose head is new leaves no such time.
 */
export function headFault(height: number, others: Head[], nowMs: number): InconsistentError | undefined {
  const [best] = others.toSorted((a, b) => b.height - a.height);
  if (!best || best.timeMs === null) return undefined;
  const maxGrowth = (Math.max(0, nowMs - best.timeMs) / 1000) * MAX_BLOCKS_A_SECOND;
  if (height <= best.height + USUAL_LEAD + maxGrowth) return undefined;
  return new InconsistentError(
    `Provider claims a head of ${height}, and the other endpoints are up to date at ${best.height}.`,
  );
}
