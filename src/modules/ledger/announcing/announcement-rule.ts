// Whether a transfer is announced, that is, has events. Storing, announcing later and explaining all ask here.
import {
  type Asset,
  type BlockRange,
  type Chain,
  coversBlock,
  type Entry,
  isBelowMinimum,
  READ_RULES,
  type StoringPurpose,
  type TransferStatus,
  wasDueBeforeDialects,
  wasDueBeforeUpgrade,
} from '../../../domain';
import { type AddressTerms, assetStartAt, takesAssetAt } from '../../accounts';

/** What keeps a stored transfer from being announced. */
export interface SilentFlags {
  historical: boolean;
  belowMinimum: boolean;
}

export function isAnnounced({ historical, belowMinimum }: SilentFlags): boolean {
  return !historical && !belowMinimum;
}

/** `fromBlock` is what `firstAnnouncedBlock` or `firstAnnouncedByRead` gave. */
export function flagsOf(
  { asset, direction, amount, blockHeight }: Pick<Entry, 'asset' | 'direction' | 'amount' | 'blockHeight'>,
  fromBlock: number,
): SilentFlags {
  return {
    historical: isHistorical(blockHeight, fromBlock),
    belowMinimum: isBelowMinimum(asset, direction, amount),
  };
}

export function isHistorical(blockHeight: number, fromBlock: number): boolean {
  return blockHeight < fromBlock;
}

/** The answer depends on the transfer's height, since an address may have watched an asset in several stretches. */
export function firstAnnouncedBlock(owner: AddressTerms, asset: Asset, blockHeight: number): number {
  return Math.max(owner.fromBlock, assetStartAt(owner, asset, blockHeight) ?? 0, asset.fromBlock ?? 0);
}

/** `firstAnnouncedBlock`, or Infinity in a block where this read is silent. */
export function firstAnnouncedByRead(
  owner: AddressTerms,
  entry: Entry,
  { chain, purpose, dismissed }: { chain: Chain; purpose: StoringPurpose; dismissed: BlockRange[] },
): number {
  const { asset, blockHeight } = entry;
  const { silentIn } = READ_RULES[purpose.kind];
  if (silentIn.includes('before-dialects') && wasDueBeforeDialects(chain, entry)) return Infinity;
  if (silentIn.includes('dismissed') && coversBlock(dismissed, blockHeight)) return Infinity;
  // Whoever added an asset to an address has said from where it is to be announced.
  const isOld =
    wasDueBeforeUpgrade(chain, owner, asset, blockHeight) && !assetStartAt(owner, asset, blockHeight);
  return isOld && silentIn.includes('before-upgrade')
    ? Infinity
    : firstAnnouncedBlock(owner, asset, blockHeight);
}

/** Whether a historical transfer is to be announced, now that its address's or its asset's terms have changed. */
export function isNowCovered(owner: AddressTerms, asset: Asset, blockHeight: number): boolean {
  return (
    takesAssetAt(owner, asset, blockHeight) &&
    !isHistorical(blockHeight, firstAnnouncedBlock(owner, asset, blockHeight))
  );
}

/**
 * Whether a silent transfer must go back to `SEEN` and be held when it is announced. Going back is safe, since nobody has
 * heard that it was confirmed.
 */
export function needsVerifyingFirst(
  { status, verifiedBy, hold }: { status: TransferStatus; verifiedBy: number | null; hold: string | null },
  quorum: number,
): boolean {
  return status === 'CONFIRMED' && ((verifiedBy ?? 0) < quorum || hold !== null);
}
