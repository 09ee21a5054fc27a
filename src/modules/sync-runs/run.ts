export const TARGET_TYPES = ['ADDRESS', 'ACCOUNT', 'CHAIN'] as const;
export type TargetType = (typeof TARGET_TYPES)[number];

export const RUN_STATUSES = ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

/** Why a run began: a caller asked, blocks are unread, or a chain's `syncEvery` was due. */
export const RUN_PURPOSES = ['REQUESTED', 'CATCH_UP', 'SCHEDULED'] as const;
export type RunPurpose = (typeof RUN_PURPOSES)[number];

/** Why a run went back into the queue after a turn. */
export const REQUEUE_REASONS = [
  'CONTINUATION',
  'ADDRESS_RETRY',
  'LEASE_BUSY',
  'PROVIDER_BUSY',
  'INTERRUPTED',
  'FAILURE',
] as const;
export type RequeueReason = (typeof REQUEUE_REASONS)[number];

export const RUN_ADDRESS_STATUSES = ['PENDING', 'WAITING', 'SYNCED', 'FAILED', 'SKIPPED'] as const;
export type RunAddressStatus = (typeof RUN_ADDRESS_STATUSES)[number];

/** Why an address of a run was skipped. */
export const CHAIN_IS_DISABLED = 'Its chain is disabled.';

/** In addresses, or in blocks for a run of a whole chain. */
export interface RunProgress {
  done: number;
  skipped: number;
  waiting: number;
  failed: number;
  total: number;
}

/** A piece of reading that goes on in the background: the history of an address or an account, or a rescan. */
export interface Run {
  id: string;
  targetType: TargetType;
  targetId: string;
  purpose: RunPurpose;
  automatic: boolean;
  /** Null where the blocks differ by address or are several ranges, or the chain is not followed. */
  fromBlock: number | null;
  toBlock: number | null;
  status: RunStatus;
  failureAttempts: number;
  lastRequeueReason: RequeueReason | null;
  nextAttemptAt: Date | null;
  lastError: string | null;
  eventsSeen: number;
  eventsChanged: number;
  progress: RunProgress;
  createdAt: Date;
  startedAt: Date | null;
  finishedAt: Date | null;
}

export interface RunAddress {
  addressId: string;
  chainId: string;
  address: string;
  status: RunAddressStatus;
  attempts: number;
  nextAttemptAt: Date | null;
  lastError: string | null;
}

export type RunFilter = Partial<Pick<Run, 'status' | 'targetType' | 'targetId' | 'purpose' | 'automatic'>>;

export interface RunRequest {
  targetType: TargetType;
  targetId: string;
  /** Runs of an address or an account read from this block, from each address's own, or from the lower of the two. */
  fromBlock?: number;
  fromOwnBlock?: boolean;
  /** By default the confirmed cursor. */
  toBlock?: number;
  /** The blocks as the caller named them, from `requestKeyOf`. Only requests with the same key share a run. */
  key?: string;
}

export function requestKeyOf(fromBlock: number | undefined, toBlock?: number): string {
  return fromBlock === undefined ? '' : `${fromBlock}-${toBlock ?? ''}`;
}
