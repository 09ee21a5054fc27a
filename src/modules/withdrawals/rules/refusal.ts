import type { Attempt } from '../../watched-transactions';
import { isUndecided, type Link, type StoredWithdrawal } from '../withdrawal';

/** What is known of a transaction before it is mined. */
export type Offered = Pick<Attempt, 'txHash' | 'spends' | 'isSigned' | 'relayedCall'>;

/** Whether two transactions cannot both pay. A signed call outlives its transaction, so the later must carry the same. */
export function excludes(offered: Offered, earlier: Offered): boolean {
  const spends = new Set(offered.spends);
  return !dropsSignedCall(offered, earlier) && earlier.spends.some((name) => spends.has(name));
}

function dropsSignedCall(offered: Offered, { relayedCall }: Offered): boolean {
  if (relayedCall === undefined || !offered.isSigned) return false;
  return offered.relayedCall === undefined || ![offered.relayedCall, ''].includes(relayedCall);
}

/** Why another attempt could pay this withdrawal twice, if it could. `excluded` are the hashes that it rules out. */
export function refusalOf({ status, links }: StoredWithdrawal, excluded: Set<string>): string | undefined {
  if (status === 'UNPAID') return undefined;
  if (status !== 'PENDING') return `is ${status}`;
  const live = links.filter(isLive);
  if (live.length === 0) return 'is PENDING, and is about to be decided';
  const other = live.find(({ result, txHash }) => result !== 'OPEN' || !excluded.has(txHash));
  return other && `may be paid by ${other.txHash} as well`;
}

/** Why sending a stored attempt now could pay this withdrawal twice, if it could. Others may have come since it was accepted. */
export function refusalOfRepeat(
  { links, resolvedAsPaid }: StoredWithdrawal,
  txHash: string,
  excluded: Set<string>,
): string | undefined {
  if (!links.some((link) => link.txHash === txHash && isUndecided(link))) return undefined;
  if (resolvedAsPaid || links.some(({ result, isResolved }) => result === 'PAID' && isResolved))
    return 'is PAID';
  const other = links.find((link) => isLive(link) && link.txHash !== txHash && !excluded.has(link.txHash));
  return other && `may be paid by ${other.txHash} as well`;
}

/** Whether the transaction has paid, or may. */
export function isLive({ result, isResolved }: Link): boolean {
  return !isResolved && result !== 'VOID' && result !== 'REPLACING';
}
