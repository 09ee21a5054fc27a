export const EVENT_TYPES = [
  'transfer.seen',
  'transfer.confirmed',
  'transfer.reverted',
  'deposit.pending',
  'deposit.needs_review',
  'deposit.credited',
  'deposit.rejected',
  'deposit.dropped',
  'deposit.reversed',
  'transaction.pending',
  'transaction.included',
  'transaction.confirmed',
  'transaction.failed',
  'transaction.replaced',
  'transaction.expired',
  'withdrawal.pending',
  'withdrawal.paid',
  'withdrawal.unpaid',
  'withdrawal.needs_review',
  'sync_run.succeeded',
  'sync_run.failed',
  'chain.halted',
  'chain.gap',
  'chain.dispute',
  'reconciliation.matched',
  'reconciliation.differs',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface NewEvent {
  id: string;
  type: EventType;
  /** A transfer's or a deposit's event names the transfer and is rendered when read: a copy would halve the rate of ingestion. */
  transferId?: string;
  confirmations?: number;
  /** The resource as it is now. With a `transferId`, only what that transfer will not tell later. */
  data?: object;
}

export interface StoredEvent {
  seq: number;
  id: string;
  type: EventType;
  createdAt: Date;
  transferId: string | null;
  confirmations: number | null;
  data: object | null;
}

/** A place in the feed. The time tells an event from another that got the same number after a restore. */
export interface FeedPosition {
  seq: number;
  createdAt: Date;
}

/** An event as the feed and webhooks show it. */
export interface PublishedEvent {
  id: string;
  type: string;
  timestamp: Date;
  data: object;
}
