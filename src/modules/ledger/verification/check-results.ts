import { type Entry, isSamePlacement, type Placement, placementKey, type Posting } from '../../../domain';
import type { BalanceCheck, EndpointFailure } from '../../../providers';
import { AddressFilter } from '../../accounts';
import { movementOf } from '../ingestion/match-rows';
import type { TransferRow } from '../ingestion/transfer-plan';
import type { HeldRow } from '../store/held-transfers.repository';
import { balanceKey, dependsOnBalance, type PlacedMovement } from './balance-questions';
import { TransactionCheck } from './transaction-check';

/** What the endpoints have said about some final blocks. The commit decides from it, since rows may change until then. */
export class CheckResults {
  /** The stored transfers that were checked. */
  readonly rows: TransferRow[] = [];
  /** Held transfers that were verified before, and only wait for confirmations. */
  readonly verifiedRows: TransferRow[] = [];
  /** Held transfers that were verified before, and that their address's balance has not borne out. */
  readonly balanceRows: HeldRow[] = [];
  /**
   * The head that a quorum above 1 has reached. Endpoints are asked for it only if a transfer needs further
   * confirmations.
   */
  agreedHead = -1;
  heightsFailure: EndpointFailure | undefined;
  private readonly balanceChecks = new Map<string, BalanceCheck>();
  private readonly byPlacement = new Map<string, TransactionCheck>();
  /** A transaction's transfers mostly follow each other, and then need no key. */
  private lastAskedFor: TransactionCheck | undefined;

  /** `filter` is what filtered the page. The page's `postings` are not verified here: only a reconciliation checks them. */
  constructor(
    readonly filter?: AddressFilter,
    readonly postings: Posting[] = [],
  ) {}

  static join(parts: CheckResults[]): CheckResults {
    const joined = new CheckResults(
      AddressFilter.join(parts.flatMap(({ filter }) => filter ?? [])),
      parts.flatMap(({ postings }) => postings),
    );
    for (const { rows, byPlacement, balanceChecks, agreedHead } of parts) {
      joined.agreedHead = Math.max(joined.agreedHead, agreedHead);
      for (const row of rows) joined.rows.push(row);
      for (const [key, opened] of byPlacement) joined.byPlacement.set(key, opened);
      for (const [key, check] of balanceChecks) joined.balanceChecks.set(key, check);
    }
    return joined;
  }

  get checks(): TransactionCheck[] {
    return [...this.byPlacement.values()];
  }

  /** Entries that an endpoint's answer has, and the page lacks. */
  get found(): Entry[] {
    return this.checks.flatMap(({ found }) => found);
  }

  checkOf(placement: Placement): TransactionCheck | undefined {
    if (!this.lastAskedFor || !isSamePlacement(this.lastAskedFor, placement))
      this.lastAskedFor = this.byPlacement.get(placementKey(placement));
    return this.lastAskedFor;
  }

  addBalanceChecks(assetId: number, checks: BalanceCheck[]): void {
    for (const check of checks) this.balanceChecks.set(`${assetId} ${balanceKey(check.question)}`, check);
  }

  /** Undefined if the transfer depends on no balance. */
  balanceCheckOf(assetId: number, transfer: PlacedMovement): BalanceCheck | undefined {
    if (this.balanceChecks.size === 0 || !dependsOnBalance(transfer)) return undefined;
    return this.balanceChecks.get(`${assetId} ${balanceKey(transfer)}`);
  }

  /** `stored` has all live transfers of the transaction in that block, of which the `doubtful` are to be decided on. */
  open(
    placement: Placement,
    stored: TransferRow[],
    doubtful: TransferRow[],
    numberOf: (endpointId: number | null) => number,
  ): TransactionCheck {
    const opened = new TransactionCheck(placement);
    this.byPlacement.set(placementKey(placement), opened);
    this.lastAskedFor = opened;
    this.rows.push(...doubtful);
    opened.wasDisputed = doubtful.some(({ hold }) => hold === 'DISPUTED');
    opened.isContested = opened.wasDisputed;
    // The endpoint that read a row counts as agreeing, even if it can no longer trace the block. That does not apply to
    // a disputed or a confirmed row, for which its present answer is needed.
    const movements = stored.map((row) => ({
      ...movementOf(row),
      lister: row.status === 'SEEN' && row.hold !== 'DISPUTED' ? numberOf(row.readBy) : undefined,
    }));
    opened.addListings(movements, ({ lister }) => lister);
    return opened;
  }

  /** The checked transfers that some endpoint still finds in their block. */
  get vouchedIds(): string[] {
    return this.rows
      .filter((row) => this.checkOf(row)?.answers.some(({ succeeded }) => succeeded))
      .map(({ id }) => id);
  }
}
