import { groupBy } from '../../../domain';
import type { KnownWithdrawal, OurMovement } from './verdict';

/** The withdrawals that a movement pays. */
export interface Paid {
  /** Null for a part that is credited with the other part of its payment. */
  rawAmount: string | null;
  withdrawalIds: string[];
}

/** Finds the payments of a transaction's withdrawals among what arrived at our addresses. Nothing is matched twice. */
export function paidWithdrawals(
  movements: OurMovement[],
  withdrawals: KnownWithdrawal[],
): Map<OurMovement, Paid> {
  const paid = new Map<OurMovement, Paid>();
  const arrivals = groupBy(
    movements
      .filter(({ direction }) => direction !== 'OUTBOUND')
      // New money comes before change of the same amount.
      .sort(
        (a, b) =>
          Number(a.direction === 'SELF') - Number(b.direction === 'SELF') || a.eventIndex - b.eventIndex,
      ),
    ({ address, assetId }) => `${address} ${assetId}`,
  );

  const unpaid = withdrawals.filter(({ isRepeat }) => !isRepeat);
  for (const owed of groupBy(unpaid, ({ to, assetId, memo }) => `${to} ${assetId} ${memo}`).values()) {
    const { to, assetId, memo } = owed[0] as KnownWithdrawal;
    const settle = (some: KnownWithdrawal[]): boolean => {
      const open = (arrivals.get(`${to} ${assetId}`) ?? []).filter(
        (each) => !paid.has(each) && (memo === null || memo === each.memo?.value),
      );
      const parts = partsOf(some, open);
      const withdrawalIds = some.map(({ id }) => id);
      for (const [part, rawAmount] of parts) paid.set(part, { rawAmount, withdrawalIds });
      return parts.length > 0;
    };
    // Chains merge payments to one payee, so those that have no payment of their own are matched as their sum.
    const merged = owed.filter((each) => !settle([each]));
    if (merged.length > 1) settle(merged);
  }
  return paid;
}

/** The movements that make up the sum of some withdrawals, each with what is credited for it. Empty if none do. */
function partsOf(owed: KnownWithdrawal[], open: OurMovement[]): [OurMovement, string | null][] {
  const amount = sumOf(owed.map(({ rawAmount }) => rawAmount));
  const whole = open.find((each) => BigInt(each.amount) === amount);
  if (whole) return [[whole, whole.amount]];

  // An output to an address that paid into the transaction is stored as change up to what it paid, and the rest as new.
  const inbound = open.filter(({ direction }) => direction === 'INBOUND');
  for (const change of open.filter(({ direction }) => direction === 'SELF')) {
    const rest = inbound.find((each) => BigInt(each.amount) + BigInt(change.amount) === amount);
    if (!rest) continue;
    // A rest below the minimum makes no deposit. The credit then goes with the change, and stays there if the rest is recovered.
    const isWithChange =
      rest.belowMinimum || owed.some(({ creditedAs }) => creditedAs && creditedAs === change.id);
    return [
      [isWithChange ? change : rest, String(amount)],
      [isWithChange ? rest : change, null],
    ];
  }
  return sumOf(inbound.map((each) => each.amount)) === amount
    ? inbound.map((each) => [each, each.amount])
    : [];
}

export function sumOf(amounts: string[]): bigint {
  return amounts.reduce((sum, amount) => sum + BigInt(amount), 0n);
}
