import type { DecodedBlockStore } from './decoded-block';
import type { Entry } from './entry';
import type { Posting } from './posting';

/** Why blocks are read. With an `addressId`, a read is for that address alone, and may number others' entries wrongly. */
export type ReadPurpose =
  /** The follower's first read, before the blocks are final. */
  | { kind: 'head'; decoded: DecodedBlockStore }
  /** The follower's read of final blocks. If possible, another endpoint serves it than the one that did at the head. */
  | { kind: 'confirming'; decoded: DecodedBlockStore; firstReadBy?: number }
  /** A caller asked for past blocks to be read again. */
  | { kind: 'rescan'; addressId?: string }
  /** Past blocks are unread, and the service reads them by itself. */
  | { kind: 'catch-up'; addressId?: string }
  /** Held transfers are checked again, which may find more in their transactions. */
  | { kind: 'held' }
  /** A balance differs, so an earlier read is in doubt. `endpoint` is asked first, and no remembered answer is used. */
  | { kind: 'healing'; endpoint: number; addressId?: string }
  /** An admin asked for one transaction to be stored and announced. */
  | { kind: 'recovery'; addressId: string; txHash: string }
  /** Nothing is stored: the read checks another endpoint, explains a transaction or tries a provider out. */
  | { kind: 'inspection'; isFinal: boolean };

export type PurposeOf<Kind extends ReadPurpose['kind']> = Extract<ReadPurpose, { kind: Kind }>;

export type StoringPurpose = Exclude<ReadPurpose, { kind: 'inspection' }>;

/** A catch-up and healing store only what is still wanted, which they learn under the chain's lock. */
export type CommitPurpose =
  | Exclude<StoringPurpose, { kind: 'catch-up' | 'healing' }>
  | (PurposeOf<'catch-up' | 'healing'> & { keepEntry: (each: Entry | Posting) => boolean });

/** Stored transfers in a page's blocks. All but `seen` are confirmed. */
type Recheck =
  | 'seen'
  /** The page lacks the transfer. */
  | 'missing'
  /** Fewer endpoints have verified the transfer than would settle a dispute. */
  | 'weakly-verified'
  | 'unannounced';

type Omission =
  /** Listed assets that the address does not watch. */
  | 'unwatched-assets'
  /** Payments with an unknown memo, in blocks that will be read again once more memos are registered. */
  | 'awaited-memos'
  /** Coins that only one of several endpoints can trace, as is common in old blocks. */
  | 'lone-traces';

interface ReadRules {
  /** What the verifier checks again. A new transfer in a final block is always checked. */
  rechecks: Recheck[];
  /** What is not stored. */
  leavesOut: Omission[];
  /** Blocks whose transfers are stored and not announced, since a person may have settled them by hand. */
  silentIn: ('before-upgrade' | 'before-dialects' | 'dismissed')[];
}

/** What each purpose checks again, stores and announces. */
export const READ_RULES: Record<StoringPurpose['kind'], ReadRules> = {
  head: { rechecks: [], leavesOut: ['unwatched-assets'], silentIn: [] },
  confirming: { rechecks: ['seen', 'missing'], leavesOut: ['unwatched-assets'], silentIn: [] },
  rescan: {
    rechecks: ['missing', 'weakly-verified'],
    leavesOut: ['unwatched-assets', 'awaited-memos'],
    silentIn: [],
  },
  'catch-up': {
    rechecks: [],
    leavesOut: ['unwatched-assets', 'awaited-memos'],
    silentIn: ['before-upgrade'],
  },
  held: {
    rechecks: [],
    leavesOut: ['unwatched-assets', 'awaited-memos'],
    silentIn: ['before-upgrade', 'before-dialects'],
  },
  healing: {
    rechecks: ['missing', 'weakly-verified'],
    leavesOut: ['unwatched-assets', 'awaited-memos', 'lone-traces'],
    silentIn: ['before-upgrade', 'before-dialects', 'dismissed'],
  },
  recovery: { rechecks: ['unannounced'], leavesOut: ['awaited-memos', 'lone-traces'], silentIn: [] },
};

export function leavesOut({ kind }: StoringPurpose, omission: Omission): boolean {
  return READ_RULES[kind].leavesOut.includes(omission);
}

/** Undefined if the read is for all addresses. */
export function onlyAddressId(purpose: ReadPurpose): string | undefined {
  return 'addressId' in purpose ? purpose.addressId : undefined;
}

export function isKept(each: Entry | Posting, purpose: CommitPurpose): boolean {
  return !('keepEntry' in purpose) || purpose.keepEntry(each);
}

/** Whether no later read is sure to follow, so that an empty answer needs proof. */
export function isLastRead(purpose: ReadPurpose): boolean {
  return purpose.kind === 'inspection' ? purpose.isFinal : purpose.kind !== 'head';
}

/** Only the follower reads the same blocks twice, so only its reads keep blocks and use the kept ones. */
export function isFollowing(purpose: ReadPurpose): purpose is PurposeOf<'head' | 'confirming'> {
  return purpose.kind === 'head' || purpose.kind === 'confirming';
}
