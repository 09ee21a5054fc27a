import { type Hold, UNKNOWN_ENDPOINT } from '../../../domain';
import type { Observation } from '../ingestion/observation';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { CheckResults } from './check-results';
import type { DisputeLog } from './dispute-log';

export type BalanceHold = Extract<Hold, 'DISPUTED' | 'AWAITING_BALANCE'> | null;

/** Says which verified transfers their address's balance holds up, and notes the disputes that this raises. */
export class BalanceHolds {
  /** The rows that were asked about for their balance alone, as they are now. */
  readonly stillHeld: TransferRow[];
  private readonly rejected: TransferRow[];

  constructor(
    private readonly results: CheckResults,
    stored: TransferRow[],
    private readonly disputes: DisputeLog,
  ) {
    const holds = new Map(results.balanceRows.map(({ id, hold }) => [id, hold]));
    this.stillHeld = stored.filter(({ id, hold }) => holds.get(id) === hold);
    this.rejected = stored.filter((row) => row.revertReason === 'REJECTED' && row.direction === 'INBOUND');
  }

  /** `reporters` are the endpoints that show the transfer in its transaction. */
  of(assetId: number, transfer: TransferRow | Observation, reporters: number[]): BalanceHold {
    const held = this.stillHeld.find((row) => row === transfer);
    if (held && this.passesOnRejected(held)) return held.hold as BalanceHold;
    const check = this.results.balanceCheckOf(assetId, transfer);
    if (!check) return null;

    const { kind, ...verdict } = check.verdict;
    const sides = { ...verdict, listedBy: [] };
    const known = reporters.filter((endpoint) => endpoint !== UNKNOWN_ENDPOINT);
    this.disputes.noteVotes(transfer, sides, held?.hold === 'DISPUTED', known);
    if (kind !== 'denied') return kind === 'unproven' ? 'AWAITING_BALANCE' : null;
    const amounts = [...check.answers].map(
      ([endpoint, { atLeast, atMost }]) => [endpoint, atMost ?? atLeast] as const,
    );
    this.disputes.keepOpen(transfer, 'BALANCE', sides, new Map(amounts));
    return 'DISPUTED';
  }

  /** Once a person has rejected what an address got, what it passed on in that transaction is theirs to settle too. */
  private passesOnRejected({ direction, txHash, address, assetId }: TransferRow): boolean {
    return (
      direction === 'OUTBOUND' &&
      this.rejected.some((row) => row.txHash === txHash && row.address === address && row.assetId === assetId)
    );
  }
}
