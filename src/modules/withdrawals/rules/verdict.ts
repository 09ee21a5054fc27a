import type { Link, Result, ReviewReason, StoredWithdrawal } from '../withdrawal';

export type Verdict = Pick<StoredWithdrawal, 'status' | 'reason'>;

/** A withdrawal's status, from all the transactions that concern it. */
export function verdictOf({
  links,
  resolvedAsPaid,
}: {
  links: Link[];
  resolvedAsPaid: boolean | null;
}): Verdict {
  const has = (result: Result): boolean => links.some((link) => link.result === result && !link.isResolved);
  const review = (reason: ReviewReason): Verdict => ({ status: 'NEEDS_REVIEW', reason });
  const payments = links.filter(({ result }) => result === 'PAID').length;

  // Whoever resolved it as paid may have paid it in some other way.
  if (has('PAID') && (payments > 1 || resolvedAsPaid)) return review('PAID_TWICE');
  if (payments > 0 || resolvedAsPaid)
    return has('OTHER_AMOUNT') ? review('OTHER_AMOUNT') : { status: 'PAID', reason: null };
  if (has('OPEN')) return { status: 'PENDING', reason: null };
  if (has('OTHER_AMOUNT')) return review('OTHER_AMOUNT');
  if (has('UNKNOWN')) return review('UNKNOWN_OUTCOME');
  if (has('UNCLAIMED')) return review('UNCLAIMED_PAYMENT');
  return { status: 'UNPAID', reason: null };
}
