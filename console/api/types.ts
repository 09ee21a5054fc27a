// The API's answers as JSON, with the fields that the console reads. The service's DTOs hold `Date`s and need Node.

export const ROLES = ['READ', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export interface User {
  username: string;
  role: Role;
}

export interface Chain {
  id: string;
  provider: string;
 source: 'blocks' | 'reports' | 'pushed';
  enabled: boolean;
  status: 'STARTING' | 'UP' | 'DOWN' | 'HALTED';
  headHeight: number | null;
  scannedHeight: number | null;
  confirmedHeight: number | null;
  gaps: { fromBlock: number; toBlock: number }[];
  lastError: string | null;
  assets: { symbol: string; enabled: boolean }[];
}

export interface Account {
  id: string;
  externalRef: string | null;
  createdAt: string;
}

export interface Address {
  id: string;
  accountId: string;
  chainId: string;
  address: string;
  memo: string | null;
  asset: string | null;
  label: string | null;
  fromBlock: number;
  status: 'ACTIVE' | 'DISABLED';
  createdAt: string;
}

export const TRANSFER_STATUSES = ['SEEN', 'CONFIRMED', 'REVERTED'] as const;
export const DIRECTIONS = ['INBOUND', 'OUTBOUND', 'SELF'] as const;

export interface Transfer {
  id: string;
  accountId: string;
  externalRef: string | null;
  addressId: string;
  chainId: string;
  address: string;
  memo: string | null;
  memoType: string | null;
  asset: string;
  direction: (typeof DIRECTIONS)[number];
  counterparty: string | null;
  counterpartyAccountId: string | null;
  amount: string;
  rawAmount: string;
  txHash: string;
  eventIndex: number;
  blockHeight: number;
  blockHash: string | null;
  blockTime: string;
  confirmations: number;
  status: (typeof TRANSFER_STATUSES)[number];
  historical: boolean;
  replaces: string | null;
  firstSeenAt: string;
  confirmedAt: string | null;
  revertedAt: string | null;
}

export interface Activity {
  buckets: { start: string; transfers: number }[];
}

export const RUN_STATUSES = ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'] as const;
export type RequeueReason =
  'CONTINUATION' | 'ADDRESS_RETRY' | 'LEASE_BUSY' | 'PROVIDER_BUSY' | 'INTERRUPTED' | 'FAILURE';

export interface Run {
  id: string;
  targetType: 'ADDRESS' | 'ACCOUNT' | 'CHAIN';
  targetId: string;
  automatic: boolean;
  status: (typeof RUN_STATUSES)[number];
  failureAttempts: number;
  lastRequeueReason: RequeueReason | null;
  nextAttemptAt: string | null;
  lastError: string | null;
  eventsSeen: number;
  eventsChanged: number;
  progress: { done: number; waiting: number; failed: number; total: number };
  createdAt: string;
  startedAt: string | null;
  finishedAt: string | null;
}

export interface RunAddress {
  addressId: string;
  chainId: string;
  address: string;
  status: 'PENDING' | 'WAITING' | 'SYNCED' | 'FAILED' | 'SKIPPED';
  attempts: number;
  nextAttemptAt: string | null;
  lastError: string | null;
}

export const WATCH_STATUSES = ['PENDING', 'INCLUDED', 'CONFIRMED', 'FAILED', 'REPLACED', 'EXPIRED'] as const;

export interface Watch {
  id: string;
  chainId: string;
  txHash: string;
  status: (typeof WATCH_STATUSES)[number];
  blockHeight: number | null;
  confirmations: number;
  replacedBy: string | null;
  error: string | null;
  expiresAt: string;
  updatedAt: string;
}

export interface WatchCapacity {
  unfinished: number;
  maxSize: number;
}

export interface Webhook {
  id: string;
  url: string;
  disabledReason: 'MANUAL' | 'GONE' | null;
}

export interface Attempt {
  at: string;
  status: number | null;
  durationMs: number;
  response: string | null;
  error: string | null;
}

export const DELIVERY_STATUSES = ['PENDING', 'DELIVERED', 'DEAD'] as const;

export interface Delivery {
  id: string;
  webhookId: string;
  eventType: string;
  transferId: string | null;
  status: (typeof DELIVERY_STATUSES)[number];
  nextAttemptAt: string | null;
  attempts: Attempt[];
  createdAt: string;
}
