import { groupBy } from '../../../domain';
import type { Carried } from '../../withdrawals';
import { paidWithdrawals } from './paid-withdrawals';
import type { CreditedAs, KnownWithdrawal, OurMovement } from './verdict';

/**
 * Each transaction's withdrawals. One that was paid twice counts where it is credited already, or else in its earliest
 * block: a restored database may read both payments at once, and must credit the same one.
 */
export function withdrawalsByHash(
  carried: Carried[],
  credited: ReadonlyMap<string, CreditedAs>,
  movementsByHash: ReadonlyMap<string, OurMovement[]>,
): Map<string, KnownWithdrawal[]> {
  const first = new Map<string, OurMovement>();
  for (const [txHash, withdrawals] of groupBy(carried, (each) => each.txHash)) {
    // A transaction that has only taken an attempt's nonce or input may pay the same payee for another withdrawal.
    for (const [arrival, { withdrawalIds }] of paidWithdrawals(
      movementsByHash.get(txHash) ?? [],
      withdrawals,
    ))
      for (const id of withdrawalIds) {
        const rival = first.get(id);
        if (!rival || isEarlier(arrival, rival)) first.set(id, arrival);
      }
  }
  const known = carried.map((each) => ({
    ...each,
    isRepeat: ((credited.get(each.id) ?? first.get(each.id))?.txHash ?? each.txHash) !== each.txHash,
    creditedAs: credited.get(each.id)?.id,
  }));
  return groupBy(known, ({ txHash }) => txHash);
}

function isEarlier(a: OurMovement, b: OurMovement): boolean {
  return a.blockHeight === b.blockHeight ? a.txHash < b.txHash : a.blockHeight < b.blockHeight;
}
