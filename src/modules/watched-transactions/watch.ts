import { confirmationsAt } from '../../domain';
import type { PaymentMade } from '../../providers';
import { trimmed } from './look-ups/paid';
import type { WatchEntity } from './store/watch.entity';

const SHOWN_AS_STORED = [
  'id',
  'chainId',
  'txHash',
  'reference',
  'expect',
  'status',
  'blockHeight',
  'replacedBy',
  'error',
  'paid',
  'fee',
  'expiresAt',
  'version',
  'createdAt',
  'updatedAt',
] as const;
type ShownAsStored = Pick<WatchEntity, (typeof SHOWN_AS_STORED)[number]>;

/** A watched transaction as callers and events show it. */
export interface Watch extends ShownAsStored {
  confirmations: number;
  from: string | null;
  nonce: number | null;
  payments: PaymentMade[];
  paymentsTruncated: boolean;
  disputed: boolean;
}

export function toWatch(row: WatchEntity, heads: Map<string, number | null>): Watch {
  const { chainId, blockHeight } = row;
  // An attempt's execution is stored whole.
  const execution = row.execution && trimmed(row.execution, row, []);
  return {
    ...(Object.fromEntries(SHOWN_AS_STORED.map((field) => [field, row[field]])) as ShownAsStored),
    // The look-up may have seen a block that the follower has not.
    confirmations:
      blockHeight === null ? 0 : Math.max(1, confirmationsAt(heads.get(chainId) ?? null, blockHeight)),
    from: row.sender ?? row.givenFrom,
    nonce: row.nonce ?? row.givenNonce,
    payments: execution?.payments ?? [],
    paymentsTruncated: execution?.isTruncated ?? false,
    disputed: row.dispute === 'OPEN',
  };
}

export function auditedFields(watch: Watch): object {
  const { chainId, txHash, reference, expect, from, nonce, status, paid } = watch;
  return { chainId, txHash, reference, expect, from, nonce, status, paid };
}
