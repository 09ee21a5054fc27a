import { type Chain, isFollowed } from '../../../domain';
import { TransferPlan, type TransferRow } from '../ingestion/transfer-plan';
import { needsVerifyingFirst, type SilentFlags } from './announcement-rule';

/** Works out what announcing does to transfers that were stored silently. */
export class AnnouncementPlan extends TransferPlan {
  protected readonly revertReason = 'REORG';

  constructor(
    private readonly chain: Chain,
    stored: TransferRow[],
  ) {
    super(chain.id, stored);
  }

  announce(row: TransferRow, cleared: Partial<SilentFlags>): void {
    if (row.status === 'REVERTED') return;
    const { config } = this.chain;
    const isUnverified = needsVerifyingFirst(row, isFollowed(config) ? config.quorum : 0);
    const held = { status: 'SEEN', hold: row.hold ?? 'AWAITING_QUORUM', wasConfirmed: false } as const;
    this.change(row, { ...cleared, ...(isUnverified ? held : {}) });
  }
}
