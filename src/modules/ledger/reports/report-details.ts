import { accountAt } from '../../accounts';
import type { Owners } from '../ingestion/owners';
import type { NewTransfer, TransferRow } from '../ingestion/transfer-plan';
import { liveRow } from '../ingestion/transfer-state';
import { sameBlock, type Statement } from './statement';

type Parties = Pick<TransferRow, 'counterparty' | 'initiator'>;

/** What a report may tell besides the money and its block. None of it goes into an id, or gets a report refused. */
export type Details = Parties &
  Pick<NewTransfer, 'counterpartyAccountId' | 'initiatorAccountId' | 'blockTimeMs'>;

/** Gives transfers their details, from whichever of their reports brings them. */
export class ReportDetails {
  private readonly byRow = new Map<TransferRow, Details>();

  /** `owners` has the registered parties of the batch's reports, and of their stored rows. */
  constructor(private readonly owners: Owners) {}

  of(row: TransferRow): Details | undefined {
    return this.byRow.get(row);
  }

  /**
   * Runs `apply`, which makes a transfer's `rows` follow a report, and then completes them. The parties belong to the
   * transaction, so a row inherits them from the one that it replaces. The time belongs to one block.
   */
  around<Result>(
    rows: TransferRow[],
    report: Parties & Pick<Statement, 'blockHeight' | 'blockHash'>,
    statements: Statement[],
    apply: () => Result,
  ): Result {
    const [previous, count] = [newestOf(rows), rows.length];
    const confirmed = previous?.wasConfirmed ? previous : undefined;
    const result = apply();
    for (const row of new Set([...rows.slice(count), newestOf(rows)])) {
      if (!row) continue;
      // The parties of a confirmed row have decided its purpose, so a report can only add those that it lacks.
      const [first, second] =
        row !== confirmed && sameBlock(row, report) ? [report, previous] : [previous, report];
      const timed = statements.findLast((each) => each.blockTimeMs !== undefined && sameBlock(each, row));
      this.describe(
        row,
        first?.counterparty ?? second?.counterparty ?? null,
        first?.initiator ?? second?.initiator ?? null,
        timed?.blockTimeMs ?? null,
      );
    }
    return result;
  }

  private describe(
    row: TransferRow,
    counterparty: string | null,
    initiator: string | null,
    blockTimeMs: number | null,
  ): void {
    if ((counterparty ?? initiator ?? blockTimeMs) === null) return;
    const accountOf = (address: string | null): string | null => {
      const owner = this.owners.bare(address);
      return owner ? accountAt(owner, row.blockHeight) : null;
    };
    const details: Details = {
      counterparty,
      counterpartyAccountId: accountOf(counterparty),
      initiator,
      initiatorAccountId: accountOf(initiator),
      blockTimeMs: blockTimeMs ?? this.byRow.get(row)?.blockTimeMs ?? null,
    };
    this.byRow.set(row, details);
    Object.assign(row, details);
  }
}

function newestOf(rows: TransferRow[]): TransferRow | undefined {
  return liveRow(rows) ?? rows.at(-1);
}
