import { type CommitPurpose, isKept, onlyAddressId, type Posting } from '../../../domain';
import { type Owner, takesAssetAt } from '../../accounts';
import type { Owners } from '../ingestion/owners';
import { StaleReadError } from '../stale-read-error';

export interface OwnedPosting extends Posting {
  owner: Owner;
  /** False if the address does not watch the asset, and so has no transfers and no balance of it. */
  inBalance: boolean;
}

/** The postings of active addresses, one for each key: some nodes list a transaction in two blocks. */
export function ownedPostings(postings: Posting[], owners: Owners, purpose: CommitPurpose): OwnedPosting[] {
  const byKey = new Map<string, OwnedPosting>();
  for (const posting of postings) {
    const { txHash, address, asset, kind, amount, blockTimeMs } = posting;
    const owner = owners.bare(address);
    if (!owner?.active || (onlyAddressId(purpose) ?? owner.id) !== owner.id || !isKept(posting, purpose))
      continue;
    if (blockTimeMs === null) throw StaleReadError.ofNewAddress();
    if (amount !== 0n)
      byKey.set([txHash, address, asset.id, kind].join(), {
        ...posting,
        owner,
        inBalance: takesAssetAt(owner, asset, posting.blockHeight),
      });
  }
  return [...byKey.values()];
}
