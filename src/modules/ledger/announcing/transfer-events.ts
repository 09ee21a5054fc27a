import { Injectable } from '@nestjs/common';
import {
  type Chain,
  confirmationsAt,
  derivedId,
  isFollowed,
  TRANSFER_STATUSES,
  type TransferStatus,
} from '../../../domain';
import type { Transaction } from '../../../platform/database';
import { type NewEvent, Outbox } from '../../events';
import type { Change } from '../ingestion/transfer-plan';
import { LedgerMetrics } from '../ledger.metrics';
import { EVENT_OF_STATUS } from '../transfer';
import { isAnnounced } from './announcement-rule';

/** Counts the changes of transfers, and makes an event of each that is announced. */
@Injectable()
export class TransferEvents {
  constructor(
    private readonly outbox: Outbox,
    private readonly metrics: LedgerMetrics,
  ) {}

  /** `reportedCounts` has the confirmations that reports gave, by transfer id. */
  publish(
    tx: Transaction,
    chain: Chain,
    changes: Change[],
    reportedCounts?: ReadonlyMap<string, number>,
  ): void {
    // A reported transfer with no block hash may still get one, and another height. Its event keeps today's.
    const mayMove = !isFollowed(chain.config);
    const { headHeight } = chain;
    const toEvent = ({ id, status, blockHeight, blockHash }: Change): NewEvent => ({
      id: derivedId(`${id} ${status}`),
      type: EVENT_OF_STATUS[status],
      transferId: id,
      confirmations:
        status === 'REVERTED'
          ? 0
          : Math.max(confirmationsAt(headHeight, blockHeight), reportedCounts?.get(id) ?? 0),
      data: mayMove && blockHash === null ? { blockHeight, blockHash } : undefined,
    });
    this.outbox.append(tx, changes.filter(isAnnounced).map(toEvent));

    const countOf = (status: TransferStatus): number =>
      changes.filter((change) => change.status === status).length;
    tx.afterCommit(() => {
      for (const status of TRANSFER_STATUSES)
        this.metrics.transfers.inc({ chain: chain.id, status }, countOf(status));
    });
  }
}
