import {
  type Asset,
  type Entry,
  leavesOut,
  type Memo,
  onlyAddressId,
  type StoringPurpose,
} from '../../../domain';
import { assetStartAt, type Owner, takesAssetAt } from '../../accounts';

export function watches(owner: Owner, asset: Asset, blockHeight: number): boolean {
  return owner.active && takesAssetAt(owner, asset, blockHeight);
}

/**
 * The text to look a payment's memo up by. Bytes count only if they are a whole hash: shorter ones are text that
 * cannot be printed, and their hex could pass for another customer's id.
 */
export function memoKey(memo: Memo | null): string | null {
  return memo && (memo.type !== 'bytes' || memo.value.length === 64) ? memo.value : null;
}

/** The address that was paid, which is the one that an entry's memo is about. */
export function recipientOf({ direction, address, counterparty }: Entry): string | null {
  return direction === 'OUTBOUND' ? counterparty : address;
}

/** The registered addresses that one batch touches. */
export class Owners {
  private readonly byKey: Map<string, Owner>;

  /** `asked` has the addresses that were looked up, so that those which `owners` lacks are known not to be registered. */
  constructor(
    owners: Owner[],
    readonly asked: ReadonlySet<string> = new Set(),
  ) {
    this.byKey = new Map(
      owners.map((owner) => [owner.memo === '' ? owner.address : `${owner.address} ${owner.memo}`, owner]),
    );
  }

  /** The registration of an address that has no memo. */
  bare(address: string | null): Owner | undefined {
    return address === null ? undefined : this.byKey.get(address);
  }

  /** Whose transfer an entry is. */
  of(entry: Entry): Owner | undefined {
    return entry.direction === 'INBOUND' ? this.recipient(entry) : this.bare(entry.address);
  }

  /** An entry's owner, if a read with this purpose stores the entry for it. */
  watcherOf(entry: Entry, purpose: StoringPurpose): Owner | undefined {
    const owner = this.of(entry);
    if (!owner?.active || (onlyAddressId(purpose) ?? owner.id) !== owner.id) return undefined;
    const isWatched = takesAssetAt(owner, entry.asset, entry.blockHeight);
    return isWatched || !leavesOut(purpose, 'unwatched-assets') ? owner : undefined;
  }

  counterpartyOf(entry: Entry): Owner | undefined {
    return entry.direction === 'OUTBOUND' ? this.recipient(entry) : this.bare(entry.counterparty);
  }

  /** A payment goes to the bare address unless its memo watched its asset at that height. */
  private recipient(entry: Entry): Owner | undefined {
    const [address, key] = [recipientOf(entry), memoKey(entry.memo)];
    const byMemo = key === null || address === null ? undefined : this.byKey.get(`${address} ${key}`);
    const start = byMemo && assetStartAt(byMemo, entry.asset, entry.blockHeight);
    return start !== undefined && start <= entry.blockHeight ? byMemo : this.bare(address);
  }
}
