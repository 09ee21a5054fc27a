import type { Attempt } from '../../watched-transactions';
import type { StoredWithdrawal } from '../withdrawal';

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
  const live = links.filter(
    ({ result, isResolved }) => !isResolved && result !== 'VOID' && result !== 'REPLACING',
  );
  if (live.length === 0) return 'is PENDING, and is about to be decided';
  const other = live.find(({ result, txHash }) => result !== 'OPEN' || !excluded.has(txHash));
  return other && `may be paid by ${other.txHash} as well`;
}
