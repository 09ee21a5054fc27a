import { groupBy } from '../../../domain';
import type { PaymentMade } from '../../../providers';
import type { Owed } from '../withdrawal';

export type Payment = Pick<PaymentMade, 'to' | 'asset' | 'rawAmount' | 'memo'>;
export type Claimant = Pick<Owed, 'id' | 'to' | 'asset' | 'rawAmount' | 'memo'>;

/** What a transaction's payments leave for a withdrawal, and for those that are matched with it. */
export interface Share {
  /** `taken` if there was a payment, and others came first. */
  kind: 'exact' | 'more' | 'less' | 'taken' | 'none';
  /** The payee got something that is nobody's: another asset, or a payment with another memo. */
  hasStray: boolean;
}

/**
 * Shares a transaction's payments out to the ranks of withdrawals in turn, so that no payment counts twice. Those of a
 * rank with the same payee, asset and memo are matched as their sum, since chains merge them. Gives shares by id.
 */
export function shareOut(payments: Payment[], ranks: Claimant[][]): Map<string, Share> {
  const wanted = new Set(ranks.flat().map(keyOf));
  const left = new Map<string, bigint>();
  const withStray = new Set<string | null>();
  for (const payment of payments) {
    // A withdrawal with no memo takes a payment with any memo that no other withdrawal names.
    const key = [keyOf(payment), keyOf({ ...payment, memo: null })].find((each) => wanted.has(each));
    if (key === undefined) withStray.add(payment.to);
    else left.set(key, (left.get(key) ?? 0n) + BigInt(payment.rawAmount));
  }

  const shares = new Map<string, Share>();
  for (const rank of ranks) {
    for (const [key, group] of groupBy(
      rank.filter(({ id }) => !shares.has(id)),
      keyOf,
    )) {
      const got = left.get(key);
      const owed = group.reduce((sum, { rawAmount }) => sum + BigInt(rawAmount), 0n);
      const kind = kindOf(got, owed);
      if (got !== undefined) left.set(key, got - owed);
      for (const { id, to } of group) shares.set(id, { kind, hasStray: withStray.has(to) });
    }
  }
  return shares;
}

function kindOf(got: bigint | undefined, owed: bigint): Share['kind'] {
  if (got === undefined) return 'none';
  if (got <= 0n) return 'taken';
  if (got === owed) return 'exact';
  return got > owed ? 'more' : 'less';
}

function keyOf({ to, asset, memo }: Pick<Payment, 'to' | 'asset' | 'memo'>): string {
  return `${to}\n${asset}${memo === null ? '' : `\n${memo}`}`;
}
