import { type BlockRange, MAX_HEIGHT } from '../../domain';

export const ADDRESS_STATUSES = ['ACTIVE', 'DISABLED'] as const;
export type AddressStatus = (typeof ADDRESS_STATUSES)[number];

/** An address that is registered for an account, as callers see it. */
export interface Address {
  id: string;
  accountId: string;
  chainId: string;
  address: string;
  memo: string | null;
  /** Set if the address watches exactly one asset. */
  asset: string | null;
  /** Null for all of the chain's assets. */
  assets: string[] | null;
  /** By symbol, where the assets start that were added later. */
  assetFromBlocks: Record<string, number>;
  label: string | null;
  fromBlock: number;
  /** Set if the address was moved: the first block whose transfers are its present account's. */
  accountFromBlock: number | null;
  status: AddressStatus;
  createdAt: Date;
}

/** What makes a registration unique. */
export interface AddressKey {
  chainId: string;
  address: string;
  /** Empty for the bare address: the one without a memo. */
  memo: string;
}

export interface NewAddress extends AddressKey {
  id: string;
  accountId: string;
  assetIds: number[] | null;
  label: string | null;
  fromBlock: number;
  /** When the address's first automatic sync is due. Null on followed chains, which need none. */
  firstSyncInMs: number | null;
}

/** An account that an address was moved away from. */
interface FormerAccount {
  accountId: string;
  /** The last block whose transfers are that account's. */
  toBlock: number;
}

/**
 * Blocks in which an address watched an asset, until that was removed. On a bridge, `toBlock` is `MAX_HEIGHT` until a
 * poll has brought all that happened before the removal.
 */
interface FormerAsset extends BlockRange {
  assetId: number;
}

/** What decides whether a transfer at an address is announced, and for whom. */
export interface AddressTerms {
  accountId: string;
  /** Oldest first. Null if the address was never moved. */
  formerAccounts: FormerAccount[] | null;
  /** In rising order. Null for all of the chain's assets. */
  assetIds: number[] | null;
  /** By asset id, where the assets start that were added after registration. */
  assetFromBlocks: Partial<Record<number, number>> | null;
  formerAssets: FormerAsset[] | null;
  fromBlock: number;
  /** The address was active at its chain's `upgradeHeight`. See `domain/before-upgrade.ts`. */
  predatesUpgrade: boolean;
}

/** A registered address, with what is needed to decide whether a transfer is its own. */
export interface Owner extends AddressKey, AddressTerms {
  id: string;
  active: boolean;
}

export interface BareOwner extends Owner {
  /** The address's place in the order of registration. */
  seq: number;
  /** The lowest `fromBlock` of this address, with or without a memo. */
  lowestFromBlock: number;
}

/** What can be changed after registration. */
export interface AddressSettings extends AddressTerms {
  label: string | null;
  /** The first block to read when the address is enabled again. Null while it is active. */
  disabledFrom: number | null;
  /** The chain's revision when the address was disabled. */
  disabledRevision: number | null;
}

export function takesAsset({ assetIds }: Pick<AddressTerms, 'assetIds'>, { id }: { id: number }): boolean {
  return assetIds?.includes(id) ?? true;
}

/** Whether an asset was removed from a bridge's address, and the bridge must still be asked about it. */
export function awaitsLastPoll(
  { formerAssets }: Pick<AddressTerms, 'formerAssets'>,
  assetId: number,
): boolean {
  return (formerAssets ?? []).some((each) => each.assetId === assetId && each.toBlock === MAX_HEIGHT);
}

/**
 * The first block of the period in which an address watched an asset at this height, or else of its next such period.
 * Zero if it has watched the asset since registration. Undefined if it does not watch it at or above this height.
 */
export function assetStartAt(
  terms: AddressTerms,
  asset: { id: number },
  blockHeight: number,
): number | undefined {
  const current = takesAsset(terms, asset) ? (terms.assetFromBlocks?.[asset.id] ?? 0) : undefined;
  if (terms.formerAssets === null) return current;
  const stretches = terms.formerAssets.filter(
    ({ assetId, toBlock }) => assetId === asset.id && blockHeight <= toBlock,
  );
  return stretches.length === 0
    ? current
    : Math.min(current ?? Infinity, ...stretches.map(({ fromBlock }) => fromBlock));
}

/** Whether a transfer of an asset at this height is stored for an address, if only as historical. */
export function takesAssetAt(terms: AddressTerms, asset: { id: number }, blockHeight: number): boolean {
  return assetStartAt(terms, asset, blockHeight) !== undefined;
}

/** The account that owns a transfer at this height. Every path that stores a transfer must use this, so that all agree. */
export function accountAt({ accountId, formerAccounts }: AddressTerms, blockHeight: number): string {
  return formerAccounts?.find(({ toBlock }) => blockHeight <= toBlock)?.accountId ?? accountId;
}
