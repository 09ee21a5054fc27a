import { type Attempt, type FinalTransaction, showsAllOf } from '../../watched-transactions';
import { isUndecided, type Link, type Result, type StoredWithdrawal } from '../withdrawal';
import type { Draft } from './draft';
import { type Share, shareOut } from './shares';

type Found = 'PAID' | 'OTHER_AMOUNT' | 'nothing' | 'unclear';

const RESULT_OF_PROSPECT = { open: 'OPEN', void: 'VOID', unknown: 'UNKNOWN' } as const;

/** Records what an attempt, or those that replaced it, did for each withdrawal that names it. */
export function judgeAttempt(draft: Draft, attempt: Attempt): void {
  const { txHash, finals, rivalHash, prospect, height, isIncluded, isMined } = attempt;
  const named = [...draft.linksOf(txHash)].filter(([, { isAttempt }]) => isAttempt);
  const carried = named.map(([withdrawal]) => withdrawal);
  const unclear = new Set(finals.flatMap((final) => judgePayments(draft, attempt, final, carried)));

  for (const [withdrawal, link] of named) {
    if (rivalHash !== null && !draft.linksOf(rivalHash).has(withdrawal))
      draft.put(withdrawal, rivalHash, { result: 'REPLACING' });
    // A person wrote it off in the belief that it would never be mined.
    if (link.isResolved && (isIncluded || (isMined && link.height !== height)))
      draft.put(withdrawal, txHash, { result: link.result, isResolved: false });
    const shown = RESULT_OF_PROSPECT[prospect === 'void' && unclear.has(withdrawal) ? 'unknown' : prospect];
    // Only a reorg takes a proof back, and it must find the attempt by its latest replacement too.
    const next = isUndecided(link)
      ? { result: shown, height }
      : { result: link.result, height: Math.max(link.height ?? 0, height ?? 0) };
    if (next.result !== link.result || next.height !== link.height) draft.put(withdrawal, txHash, next);
  }
}

/** Gives the withdrawals that the transaction may have paid unseen. */
function judgePayments(
  draft: Draft,
  attempt: Attempt,
  final: FinalTransaction,
  carried: StoredWithdrawal[],
): StoredWithdrawal[] {
  const { txHash, height, execution } = final;
  const shares = shareOut(execution.payments, [...draft.claimantsOf(txHash), carried]);
  return carried.filter((withdrawal) => {
    const link = draft.linksOf(txHash).get(withdrawal);
    // A replacement that is an attempt too has a watch of its own, which is waited for unless it was written off.
    if (link?.result === 'PAID' || (link?.isAttempt && !link.isResolved && !attempt.isMined)) return false;
    const found = foundIn(shares.get(withdrawal.id), showsAllOf(execution, withdrawal));
    // A wallet that reuses a nonce meets its own earlier payment, which may well be an equal one.
    const isEarlier = !attempt.isMined && !link?.isAttempt && height <= (withdrawal.offeredHeight ?? -1);
    if (found === 'PAID' && isEarlier) {
      draft.put(withdrawal, txHash, { result: 'UNCLAIMED', height });
    } else if (found === 'PAID' || found === 'OTHER_AMOUNT') {
      if (link?.result !== found) draft.put(withdrawal, txHash, { result: found, height, isResolved: false });
    } else if (link && isGuess(link)) {
      draft.drop(withdrawal, link);
    }
    return found === 'unclear';
  });
}

function foundIn(share: Share | undefined, isCertain: boolean): Found {
  if (share?.kind === 'exact') return 'PAID';
  if (share?.kind === 'more' || share?.kind === 'less' || share?.hasStray) return 'OTHER_AMOUNT';
  return isCertain || share?.kind === 'taken' ? 'nothing' : 'unclear';
}

/** Whether the link was made before its transaction was final and examined. */
function isGuess({ result }: Link): boolean {
  return (['REPLACING', 'UNCLAIMED'] as Result[]).includes(result);
}
