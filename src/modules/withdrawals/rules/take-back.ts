import type { Link, StoredWithdrawal } from '../withdrawal';
import type { Draft } from './draft';

/** Forgets a result whose block has left the chain, and what a person concluded from it. */
export function takeBackLink(draft: Draft, withdrawal: StoredWithdrawal, link: Link): void {
  const { txHash, isAttempt, result, isResolved } = link;
  if (isAttempt) {
    draft.put(withdrawal, txHash, { result: 'OPEN', height: null, isResolved: false });
  } else if (result === 'PAID' && isResolved) {
    draft.put(withdrawal, txHash, { result: 'UNCLAIMED', isResolved: false });
  } else if (result !== 'UNCLAIMED') {
    // An unclaimed payment stays in question: it can be mined again, and no watch would tell.
    draft.drop(withdrawal, link);
  }
}
