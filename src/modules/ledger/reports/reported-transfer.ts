import { sameBlock, type Statement } from './statement';

/** What a source has said of one transfer, over all of the blocks that it was in. */
export interface ReportedTransfer {
  txHash: string;
  address: string;
  assetId: number;
  eventIndex: number;
  /** Null for a transfer that release 0.1.0 stored, until its next report: only its rows tell what was said. */
  statements: Statement[] | null;
  /** A bridge's report that was refused, and that no later one has settled. */
  refusal: Refusal | null;
}

export interface Refusal {
  report: Statement;
  /** Completes a sentence that begins with "sequence". */
  reason: string;
}

/**
 * A bridge lists its reports in order. So a refused one no longer matters once a later one says where the transfer is
 * confirmed, reverts the block that the refused one named, or gives the transfer's state with a sequence.
 */
export function refusalAfter(
  refusal: Refusal | null,
  accepted: Statement,
  current: Statement | undefined,
): Refusal | null {
  if (!refusal) return null;
  const isNumbered = accepted.sequence !== null;
  if (accepted.status === 'REVERTED')
    return sameBlock(accepted, refusal.report) || (isNumbered && !current) ? null : refusal;
  const isCurrent = current?.status === accepted.status && sameBlock(current, accepted);
  return isCurrent && (isNumbered || accepted.status === 'CONFIRMED') ? null : refusal;
}

export function describeRefusal(
  { txHash, eventIndex }: ReportedTransfer,
  { report, reason }: Refusal,
): string {
  const event = `${report.status} at height ${report.blockHeight} for event ${eventIndex} of ${txHash}`;
  return `Provider reported ${event}, which was refused: sequence ${reason}. Report that transfer again with a new sequence.`;
}
