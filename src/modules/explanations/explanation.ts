import type { TransferPurpose } from '../../domain';
import type { DepositStatus, ReviewReason } from '../deposits';

export const TRANSACTION_STATES = ['UNKNOWN', 'PENDING', 'FAILED', 'MINED', 'UNAVAILABLE'] as const;
export type TransactionState = (typeof TRANSACTION_STATES)[number];

export const VERDICTS = [
  'ANNOUNCED',
  'AWAITING_CONFIRMATIONS',
  'DISPUTED',
  'NOT_READ_YET',
  'BEFORE_FROM_BLOCK',
  'ADDRESS_DISABLED',
  'ADDRESS_NOT_REGISTERED',
  'REGISTERED_ON_OTHER_CHAIN',
  'ASSET_NOT_LISTED',
  'ASSET_NOT_WATCHED',
  'BELOW_MINIMUM',
  'ZERO_AMOUNT',
  'NOT_CREDITABLE',
  'MISSED',
] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Finding {
  verdict: Verdict;
  advice: string;
}

/** Until a transfer is confirmed and announced, `purpose` and `reviewReason` are what they would be by what is known. */
export interface ExplainedPurpose {
  purpose: TransferPurpose | null;
  depositId: string | null;
  depositStatus: DepositStatus | null;
  reviewReason: ReviewReason | null;
}

/** One side of a payment. A payment between two registered addresses has two. */
export interface ExplainedMovement extends Finding, ExplainedPurpose {
  from: string | null;
  to: string | null;
  memo: string | null;
  asset: string | null;
  contract: string | null;
  amount: string | null;
  rawAmount: string;
  addressId: string | null;
  accountId: string | null;
  transferId: string | null;
  hasUnknownMemo: boolean;
}

/** What one chain knows of a transaction. */
export interface Explanation {
  chainId: string;
  txHash: string;
  state: TransactionState;
  blockHeight: number | null;
  confirmations: number | null;
  note: string | null;
  movements: ExplainedMovement[];
}
