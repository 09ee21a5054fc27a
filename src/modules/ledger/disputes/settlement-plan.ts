import { type Chain, confirmationsNeeded, ConflictError, cursorsOf } from '../../../domain';
import { TransferPlan, type TransferRow } from '../ingestion/transfer-plan';

/** Works out what a person's decision does to a held transfer. */
export class SettlementPlan extends TransferPlan {
  protected readonly revertReason = 'REJECTED';

  constructor(
    private readonly chain: Chain,
    stored: TransferRow[],
  ) {
    super(chain.id, stored);
  }

  settle(row: TransferRow, status: 'CONFIRMED' | 'REVERTED'): void {
    const { chain } = this;
    // After a reorg or a resume, a held transfer above the cursor is the follower's to decide on.
    const isFinal = row.blockHeight <= cursorsOf(chain).confirmed.height;
    if (!isFinal || row.hold === null || row.hold === 'AWAITING_CONFIRMATIONS')
      throw new ConflictError(
        'not_held',
        'Only a transfer that is disputed or lacks evidence can be settled.',
      );

    const asset = chain.assets.find(({ id }) => id === row.assetId);
    if (status === 'REVERTED') this.change(row, { status });
    else if (row.status === 'CONFIRMED') this.amend(row, { hold: null });
    else if (asset && confirmationsNeeded(asset, row) > 0)
      this.amend(row, { hold: 'AWAITING_CONFIRMATIONS' });
    else this.change(row, { status, hold: null });
  }
}
