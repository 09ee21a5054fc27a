import type { Asset } from './chains/chain';
import { type Placement, placementKey } from './movement';

/** A `FEE` is what a transaction cost, net of refunds. A `WRAP` is a wrapped coin that its holder made or redeemed. */
export type PostingKind = 'FEE' | 'WRAP';

/** A change of a balance that is no transfer. Only the holder can cause it, so it is never announced. */
export interface Posting extends Placement {
  kind: PostingKind;
  asset: Asset;
  address: string;
  /** In base units. Below zero where the balance falls. */
  amount: bigint;
  /** Null if the reader saved itself the calls because the address was not watched. It must then not be stored. */
  blockTimeMs: number | null;
}

/** Leaves one for each transaction, kind, asset and address, with their sum. */
export function netPostings(postings: Posting[]): Posting[] {
  const sums = new Map<string, Posting>();
  for (const posting of postings) {
    const key = [placementKey(posting), posting.kind, posting.asset.id, posting.address].join();
    sums.set(key, { ...posting, amount: posting.amount + (sums.get(key)?.amount ?? 0n) });
  }
  return [...sums.values()];
}
