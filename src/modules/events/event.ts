import { hash } from 'node:crypto';

export const EVENT_TYPES = [
  'transfer.seen',
  'transfer.confirmed',
  'transfer.reverted',
  'transaction.pending',
  'transaction.included',
  'transaction.confirmed',
  'transaction.failed',
  'transaction.replaced',
  'transaction.expired',
  'sync_run.succeeded',
  'sync_run.failed',
  'chain.halted',
  'chain.gap',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface NewEvent {
  id: string;
  type: EventType;
  /** A transfer's event names it and is rendered when read: copying the transfer would halve the rate of ingestion. */
  transferId?: string;
  confirmations?: number;
  /** The resource as it is now. For a transfer, only fields that may change later. */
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

/**
 * A version 8 UUID that depends only on `seed`, led by up to 12 hex digits of the caller's.
 * Consumers keep these ids to tell repeats, so the derivation must never change.
 */
export function derivedId(seed: string, prefix = ''): string {
  const hex = prefix + hash('sha256', seed, 'hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}
