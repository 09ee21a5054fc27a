import type { Asset } from './chains/chain';
import { type Placement, placementKey } from './movement';

/**
 * A `FEE` is what a transaction cost, net of refunds. A `WRAP` is a wrapped coin that its owner made or redeemed.
 * `PROTOCOL` is what the chain's own operations, such as staking, did to a balance of its coin.
 */
export type PostingKind = 'FEE' | 'WRAP' | 'PROTOCOL';

/** A change of a balance that is no transfer. It follows from what the address's owner did, so it is never announced. */
export interface Posting extends Placement {
  kind: PostingKind;
  asset: Asset;
  address: string;
  /** The amount in base units, below zero where the balance falls. */
  amount: bigint;
  /** Null if the reader skipped its calls because the address was not registered. Such a posting must not be stored. */
  blockTimeMs: number | null;
}

/** Sums the postings of each transaction, kind, asset and address into one. */
export function netPostings(postings: Posting[]): Posting[] {
  const sums = new Map<string, Posting>();
  for (const posting of postings) {
    const key = [placementKey(posting), posting.kind, posting.asset.id, posting.address].join();
    sums.set(key, { ...posting, amount: posting.amount + (sums.get(key)?.amount ?? 0n) });
  }
  return [...sums.values()];
}
