import { type BlockRange, MAX_HEIGHT, type PurposeOf } from '../../../domain';

export const ALL_BLOCKS = { fromBlock: 0, toBlock: MAX_HEIGHT };

/** Why blocks that the follower has passed have to be read. */
export const UNREAD_REASONS = [
  'ADDRESS_FROM_BLOCK',
  'ADDRESS_ENABLED',
  'ASSET_FROM_BLOCK',
  'ASSET_ENABLED',
  'CATCH_UP_DEFERRED',
  'BEFORE_UPGRADE',
] as const;
export type UnreadReason = (typeof UNREAD_REASONS)[number];

/** The reason of a gap: unread blocks that no endpoint could serve at the last try. */
export const UNREADABLE = 'UNREADABLE';

/** The reason of blocks that one address is owed of a disabled asset. They are neither read nor shown until it is enabled. */
export const PARKED = 'PARKED';

export interface AddressBlocks extends BlockRange {
  addressId: string;
}

/** Whose transfers are unread. What is left out means all addresses, or all assets. */
export interface UnreadScope {
  addressId?: string | null;
  assetId?: number | null;
}

/** Blocks that cannot be read, for one asset or, with a null `assetId`, for any. */
export interface Gap extends BlockRange {
  assetId: number | null;
  reason: string;
}

export interface BlocksRead extends BlockRange {
  /** Only a rescan counts for blocks that await one. */
  purpose: PurposeOf<'rescan' | 'catch-up'>;
  /** Set if the page was read for only some of the enabled assets. */
  assetIds?: number[];
  gaps: Gap[];
}

/** Unread blocks as the API and events show them. */
export interface UnreadRange extends BlockRange {
  asset: string | null;
  reason: UnreadReason;
  /** If true, the blocks are not read until somebody asks for a rescan. */
  awaitsRescan: boolean;
  lastError: string | null;
}

export interface GapRange extends BlockRange {
  asset: string | null;
  reason: string;
}

/** Blocks whose next catch-up is due. Without an address, they are unread for all. */
export interface DueCatchUp {
  addressId: string | null;
  blocks: BlockRange[];
  attempts: number;
}

export interface UnreadTotals {
  chainId: string;
  unreadBlocks: number;
  gapBlocks: number;
  oldestSeconds: number;
}
