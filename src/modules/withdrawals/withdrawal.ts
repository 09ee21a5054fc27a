import { derivedId } from '../../domain';
import type { Expectation } from '../watched-transactions';

export const WITHDRAWAL_STATUSES = ['PENDING', 'PAID', 'UNPAID', 'NEEDS_REVIEW'] as const;
export type WithdrawalStatus = (typeof WITHDRAWAL_STATUSES)[number];

export const REVIEW_REASONS = ['UNKNOWN_OUTCOME', 'OTHER_AMOUNT', 'UNCLAIMED_PAYMENT', 'PAID_TWICE'] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

/** What an attempt did for a withdrawal. `VOID` is proof that it never pays. */
export const ATTEMPT_RESULTS = ['OPEN', 'PAID', 'VOID', 'OTHER_AMOUNT', 'UNKNOWN'] as const;
/** Another transaction may be `REPLACING` an attempt, or have made a matching payment that is `UNCLAIMED`. */
export type Result = (typeof ATTEMPT_RESULTS)[number] | 'REPLACING' | 'UNCLAIMED';

/** One transaction that concerns a withdrawal. */
export interface Link {
  txHash: string;
  /** The sender named this transaction for the withdrawal. */
  isAttempt: boolean;
  result: Result;
  /** The highest block that the result rests on. */
  height: number | null;
  /** A person has seen this result, and settled the withdrawal. */
  isResolved: boolean;
}

/** Whether an attempt's result can change without a reorg. */
export function isUndecided({ result }: Link): boolean {
  return result === 'OPEN' || result === 'UNKNOWN';
}

/** A payment that is owed, as the sender describes it. */
export interface Owed extends Expectation {
  id: string;
  reference: string | null;
  assetId: number;
}

export interface StoredWithdrawal extends Owed {
  seq: number;
  chainId: string;
  status: WithdrawalStatus;
  reason: ReviewReason | null;
  /** A person's last word, where no known transaction had paid. A later attempt clears `false`. */
  resolvedAsPaid: boolean | null;
  /** The lowest block in which a payment can be this one. */
  sinceHeight: number;
  /** The chain's head when the first attempt was offered. Null if that had been sent already. */
  offeredHeight: number | null;
  /** Set while every attempt is void, and our wallets' payments up to this block have yet to be searched. */
  searchHeight: number | null;
  version: number;
  createdAt: Date;
  updatedAt: Date;
  /** Oldest first. */
  links: Link[];
}

export interface Withdrawal
  extends
    Expectation,
    Pick<
      StoredWithdrawal,
      'id' | 'reference' | 'chainId' | 'status' | 'reason' | 'version' | 'createdAt' | 'updatedAt'
    > {
  paidBy: string[];
  attempts: Pick<Link, 'txHash' | 'result'>[];
  /** The payments of another amount, or that no withdrawal claims, which a review is about. */
  inQuestion: string[];
}

/** The reference alone makes the id, which so stays the same after a restore, and refuses a reference that was erased. */
export function withdrawalIdOf(reference: string): string {
  return derivedId(`withdrawal ${reference}`);
}

export function toWithdrawal(stored: StoredWithdrawal): Withdrawal {
  const { id, reference, chainId, to, asset, amount, rawAmount, memo, status, reason, links } = stored;
  const hashesWith = (...results: Result[]): string[] =>
    links.filter(({ result }) => results.includes(result)).map(({ txHash }) => txHash);
  return {
    id,
    reference,
    chainId,
    to,
    asset,
    amount,
    rawAmount,
    memo,
    status,
    reason,
    paidBy: hashesWith('PAID'),
    inQuestion: reason === null ? [] : hashesWith('OTHER_AMOUNT', 'UNCLAIMED'),
    attempts: links.filter(({ isAttempt }) => isAttempt).map(({ txHash, result }) => ({ txHash, result })),
    version: stored.version,
    createdAt: stored.createdAt,
    updatedAt: stored.updatedAt,
  };
}
