import type { AssetConfig } from '../chains/chain-config';
import { type FieldError, InvalidInputError } from '../errors';
import type { Direction } from '../transfer';
import { toBaseUnits } from './amount';

type Rules = Pick<AssetConfig, 'decimals' | 'minAmount' | 'reviewFrom' | 'large'>;

export function isBelowMinimum(
  { minAmount, decimals }: Rules,
  direction: Direction,
  amount: bigint,
): boolean {
  return (
    direction === 'INBOUND' && typeof minAmount === 'string' && amount < toBaseUnits(minAmount, decimals)
  );
}

export function needsScreening({ reviewFrom, decimals }: Rules, amount: string): boolean {
  return typeof reviewFrom === 'string' && BigInt(amount) >= toBaseUnits(reviewFrom, decimals);
}

/** The confirmations that this amount needs because it is large, or 0. */
export function confirmationsForAmount({ large, decimals }: Rules, amount: bigint | string): number {
  return large && BigInt(amount) >= toBaseUnits(large.from, decimals) ? large.confirmations : 0;
}

/** The confirmations that a transfer needs apart from its chain's finality, or 0. */
export function confirmationsNeeded(
  rules: Rules,
  { amount, minConfirmations }: { amount: bigint | string; minConfirmations?: number | null },
): number {
  return Math.max(confirmationsForAmount(rules, amount), minConfirmations ?? 0);
}

/** What is wrong with an asset's `minAmount`, `reviewFrom` and `large`, which depends on its decimals. */
export function amountRuleFaults({ minAmount, reviewFrom, large, decimals }: Rules): FieldError[] {
  return Object.entries({ minAmount, reviewFrom, 'large.from': large?.from }).flatMap(([field, amount]) => {
    try {
      if (typeof amount === 'string') toBaseUnits(amount, decimals);
      return [];
    } catch (error) {
      if (!(error instanceof InvalidInputError)) throw error;
      return (error.fields ?? []).map(({ message }) => ({ field, message }));
    }
  });
}
