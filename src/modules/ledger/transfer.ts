import {
  type Direction,
  type Hold,
  type RevertReason,
  TRANSFER_STATUSES,
  type TransferPurpose,
  type TransferStatus,
} from '../../domain';
import type { StoredEvent } from '../events';

export const EVENT_OF_STATUS = {
  SEEN: 'transfer.seen',
  CONFIRMED: 'transfer.confirmed',
  REVERTED: 'transfer.reverted',
} as const;

/** A stored transfer as callers and events show it. */
export interface Transfer {
  id: string;
  accountId: string;
  externalRef: string | null;
  addressId: string;
  chainId: string;
  address: string;
  memo: string | null;
  memoType: string | null;
  asset: string;
  direction: Direction;
  counterparty: string | null;
  counterpartyAccountId: string | null;
  /** In the asset's units. */
  amount: string;
  /** In base units. */
  rawAmount: string;
  txHash: string;
  eventIndex: number;
  blockHeight: number;
  blockHash: string | null;
  blockTime: Date;
  confirmations: number;
  status: TransferStatus;
  historical: boolean;
  replaces: string | null;
  firstSeenAt: Date;
  confirmedAt: Date | null;
  revertedAt: Date | null;
  initiator: string | null;
  initiatorAccountId: string | null;
  requiredConfirmations: number | null;
  hold: Hold | null;
  verifiedBy: number | null;
  revertReason: RevertReason | null;
  belowMinimum: boolean;
  purpose: TransferPurpose | null;
}

export interface TransferFilter {
  accountId?: string;
  addressId?: string;
  chainId?: string;
  txHashes?: string[];
  asset?: string;
  status?: TransferStatus;
  direction?: Direction;
  hold?: Hold;
  purpose?: TransferPurpose;
  fromBlock?: number;
  toBlock?: number;
  from?: Date;
  to?: Date;
}

export interface ActivityBucket {
  start: Date;
  transfers: number;
}

/** The transfer as it was when one of its events was written. */
export function transferAsOf(event: StoredEvent, transfer: Transfer): Transfer {
  const status = TRANSFER_STATUSES.find((each) => EVENT_OF_STATUS[each] === event.type) ?? transfer.status;
  return {
    ...transfer,
    ...event.data,
    status,
    confirmations: event.confirmations ?? 0,
    confirmedAt: status === 'SEEN' ? null : transfer.confirmedAt,
    revertedAt: status === 'REVERTED' ? transfer.revertedAt : null,
    revertReason: status === 'REVERTED' ? transfer.revertReason : null,
    // An event must read the same at every delivery. The fields below are learned later, or change.
    hold: null,
    ...(status === 'SEEN' && { initiator: null, initiatorAccountId: null, verifiedBy: null, purpose: null }),
  };
}

export type HistoricalOf =
  { addressId: string; assetId?: number } | { addressId?: undefined; assetId: number };
