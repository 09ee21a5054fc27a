export const DEPOSIT_STATUSES = [
  'PENDING',
  'NEEDS_REVIEW',
  'CREDITED',
  'REJECTED',
  'DROPPED',
  'REVERSED',
] as const;
export type DepositStatus = (typeof DEPOSIT_STATUSES)[number];

export const EVENT_OF_STATUS = {
  PENDING: 'deposit.pending',
  NEEDS_REVIEW: 'deposit.needs_review',
  CREDITED: 'deposit.credited',
  REJECTED: 'deposit.rejected',
  DROPPED: 'deposit.dropped',
  REVERSED: 'deposit.reversed',
} as const;

export const REVIEW_REASONS = ['OWN_FUNDS', 'MAYBE_GAS', 'NO_CUSTOMER', 'SCREENING'] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

export const REASONS_IN_WORDS: Record<ReviewReason, string> = {
  OWN_FUNDS:
    "The customer's own address or another of yours helped to pay it, so it may be change, a swap, a returned stake or a withdrawal that was paid twice.",
  MAYBE_GAS: 'An address of yours paid this coin or sent its transaction, so it may be a top-up for fees.',
  NO_CUSTOMER: 'It came to a shared address without a registered memo, so its customer is not known.',
  SCREENING: "It is at least its asset's reviewFrom, so it waits for your screening.",
};

/** What a deposit adds to its transfer. An event keeps a copy, to show the deposit as it was then. */
export interface DepositState {
  id: string;
  transferId: string;
  /** Null until a person names the customer of a payment that has none. */
  accountId: string | null;
  status: DepositStatus;
  /** Why it went to review. The reason stays after the decision. */
  reason: ReviewReason | null;
  /** The transfer's amount, unless part of a withdrawal is stored as change. */
  rawAmount: string;
  senders: string[];
  blockTimeMs: number;
  recovered: boolean;
  version: number;
}

/** What a person has decided. */
export interface Ruling {
  status: Extract<DepositStatus, 'CREDITED' | 'REJECTED' | 'REVERSED'>;
  accountId: string | null;
  /** A digest of the payment that was decided on, by which it is known if it is mined again. */
  payment: string;
}

export interface DepositRow extends DepositState {
  assetId: number;
  /** How often it has been credited. */
  credits: number;
  ruling: Ruling | null;
}

export interface DepositFilter {
  /** Candidates, of which most may not exist. */
  ids?: string[];
  accountId?: string;
  chainId?: string;
  asset?: string;
  status?: DepositStatus;
  reason?: ReviewReason;
  /** The spellings of one address. */
  senders?: string[];
  from?: Date;
  to?: Date;
}
