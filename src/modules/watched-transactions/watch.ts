import { confirmationsAt } from '../../domain';
import type { WatchEntity } from './store/watch.entity';
import type { WatchState } from './watch-state';

/** A watched transaction as callers and events show it. */
export interface Watch extends Omit<WatchState, 'blockHash'> {
  id: string;
  chainId: string;
  txHash: string;
  confirmations: number;
  expiresAt: Date;
  version: number;
  createdAt: Date;
  updatedAt: Date;
}

/** `heads` has each chain's head by its id. */
export function toWatch(row: WatchEntity, heads: Map<string, number | null>): Watch {
  const {
    id,
    chainId,
    txHash,
    status,
    blockHeight,
    sender: from,
    nonce,
    replacedBy,
    error,
    expiresAt,
    version,
    createdAt,
    updatedAt,
  } = row;
  // The look-up may have seen a block that the follower has not.
  const confirmations =
    blockHeight === null ? 0 : Math.max(1, confirmationsAt(heads.get(chainId) ?? null, blockHeight));
  return {
    id,
    chainId,
    txHash,
    status,
    blockHeight,
    confirmations,
    from,
    nonce,
    replacedBy,
    error,
    expiresAt,
    version,
    createdAt,
    updatedAt,
  };
}
