import type { TimedBlock } from '../../providers';

export const RECONCILIATION_STATUSES = ['QUEUED', 'RUNNING', 'MATCHED', 'DIFFERS', 'FAILED'] as const;
export type ReconciliationStatus = (typeof RECONCILIATION_STATUSES)[number];

export const TRIGGERS = ['REQUESTED', 'SCHEDULED'] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** A reconciliation as callers and events show it. The counts are of balances: one asset at one address. */
export interface Reconciliation {
  id: string;
  chainId: string;
  trigger: Trigger;
  status: ReconciliationStatus;
  blockHeight: number | null;
  blockTime: Date | null;
  checked: number;
  healed: number;
  differing: number;
  accepted: number;
  lastError: string | null;
  createdAt: Date;
  finishedAt: Date | null;
}

export type ItemPosition = [seq: number, assetId: number];
export const BEFORE_ALL_ITEMS: ItemPosition = [0, 0];

/** One balance as it was read. An item is deleted as soon as it matches, so the items that stay are the differences. */
export interface Item {
  /** The address's place in the order of registration. */
  seq: number;
  assetId: number;
  addressId: string;
  address: string;
  blockHeight: number;
  blockTime: Date;
  /** The later of the address's and the asset's `fromBlock`. */
  fromBlock: number;
  /** In base units. Null if the token did not tell. */
  onChain: string | null;
  /** Null until the balance has been compared. */
  expected: string | null;
  /** The block of the first reconciliation that found this very difference. */
  differsSince: number | null;
  /** The first block that may be read again: from `fromBlock` on, and after what an admin has settled. */
  earliest: number | null;
  /** Null if the balance's blocks are not to be read again. */
  rereadFrom: number | null;
  isAccepted: boolean;
}

/** Blocks to read again, up to the reconciliation's own: for one address, or for all. */
export interface Reread {
  address: { id: string; address: string } | null;
  assetIds: number[];
  fromBlock: number;
}

/** What is to be done next. A healing stage is followed by another comparison. */
export type Stage =
  | { name: 'reading' }
  | { name: 'comparing'; after: ItemPosition; next: Stage }
  | { name: 'opening'; after: [height: number, ...ItemPosition] | null }
  | { name: 'rereading'; reach: 'recent' | 'all'; endpoint: number; reads: Reread[] | null }
  | { name: 'finishing' };

/** All that another replica needs in order to go on. */
export interface Progress {
  stage: Stage;
  assetIds: number[];
  /** The last address that has been read. */
  lastSeq: number;
  /** The blocks that were read at: more than one if a node dropped the state of the first too soon. */
  blocks: TimedBlock[];

  /** The chain's revision when those blocks were last found on it. */
  revision: number | null;
}

export interface ReconciliationState extends Reconciliation {
  seq: number;
  progress: Progress | null;
  /** How many steps have failed in a row. */
  failures: number;
}

/** Picks the public fields one by one, since a stored row also has those of its lease. */
export function present(state: ReconciliationState): Reconciliation {
  return {
    id: state.id,
    chainId: state.chainId,
    trigger: state.trigger,
    status: state.status,
    blockHeight: state.blockHeight,
    blockTime: state.blockTime,
    checked: state.checked,
    healed: state.healed,
    differing: state.differing,
    accepted: state.accepted,
    lastError: state.lastError,
    createdAt: state.createdAt,
    finishedAt: state.finishedAt,
  };
}

export function positionOf({ seq, assetId }: Item): ItemPosition {
  return [seq, assetId];
}

/** How much more the address has on the chain than in the books. Null if the token did not tell. */
export function differenceOf({ onChain, expected }: Item): bigint | null {
  return onChain === null || expected === null ? null : BigInt(onChain) - BigInt(expected);
}
