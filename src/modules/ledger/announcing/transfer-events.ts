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
import type { Owners } from '../ingestion/owners';
import type { Change, TransferPlan, TransferRow } from '../ingestion/transfer-plan';
import { LedgerMetrics } from '../ledger.metrics';
import { EVENT_OF_STATUS } from '../transfer';
import { isAnnounced } from './announcement-rule';

/** What else a writer knows about the changes that it publishes. */
export interface PublishingTerms {
  /** The addresses that the commit has looked up already. */
  owners?: Owners;
  isRecovery?: boolean;
  /** The confirmations that reports gave, by transfer id. */
  reportedCounts?: ReadonlyMap<string, number>;
}

/** The changes of one batch that have events, before their rows are written. */
export interface Announcement extends PublishingTerms {
  tx: Transaction;
  chain: Chain;
  changes: Change[];
  /** With `inserts`, every transfer of the changes' transactions, reverted ones too. */
  stored: TransferRow[];
  inserts: TransferRow[];
  confirmationsOf: (change: Change) => number;
}

/** Sets the `purpose` of each row that is confirmed, and stores whatever else follows from the changes. */
export type Decider = (announcement: Announcement) => Promise<void>;

/**
 * Counts the changes of transfers, and makes an event of each that is announced. Nothing else makes a transfer's event,
 * so none can get past the decider.
 */
@Injectable()
export class TransferEvents {
  private decider: Decider | undefined;

  constructor(
    private readonly outbox: Outbox,
    private readonly metrics: LedgerMetrics,
  ) {}

  /** The module that decides comes after this one, so it plugs itself in. */
  decideWith(decider: Decider): void {
    this.decider = decider;
  }

  /** Call before the rows are written, so that they are written with their purposes. */
  async publish(
    tx: Transaction,
    chain: Chain,
    { stored, inserts, changes }: Pick<TransferPlan, 'stored' | 'inserts' | 'changes'>,
    terms: PublishingTerms = {},
  ): Promise<void> {
    const countOf = (status: TransferStatus): number =>
      changes.filter((change) => change.status === status).length;
    tx.afterCommit(() => {
      for (const status of TRANSFER_STATUSES)
        this.metrics.transfers.inc({ chain: chain.id, status }, countOf(status));
    });
    const announced = changes.filter(isAnnounced);
    if (announced.length === 0) return;
    if (!this.decider) throw new Error('No module decides what transfers are for.');

    const confirmationsOf = ({ id, status, blockHeight }: Change): number =>
      status === 'REVERTED'
        ? 0
        : Math.max(confirmationsAt(chain.headHeight, blockHeight), terms.reportedCounts?.get(id) ?? 0);
    // A reported transfer with no block hash may still get one, and another height. Its event keeps today's.
    const mayMove = !isFollowed(chain.config);
    const toEvent = (change: Change): NewEvent => {
      const { id, status, blockHeight, blockHash } = change;
      return {
        id: derivedId(`${id} ${status}`),
        type: EVENT_OF_STATUS[status],
        transferId: id,
        confirmations: confirmationsOf(change),
        data: mayMove && blockHash === null ? { blockHeight, blockHash } : undefined,
      };
    };
    this.outbox.append(tx, announced.map(toEvent));
    await this.decider({ ...terms, tx, chain, changes: announced, stored, inserts, confirmationsOf });
  }
}
