import { formatUnits } from 'viem/utils';
import { InvalidInputError } from '../errors';

const MAX_AMOUNT = 2n ** 256n - 1n;
export const DECIMAL_AMOUNT = /^(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,3}))?$/i;

/** Converts exactly, or refuses the amount. Libraries would round the digits that do not fit. */
export function toBaseUnits(amount: string, decimals: number): bigint {
  const { baseUnits, isExact } = roundedDown(amount, decimals);
  if (!isExact) throw InvalidInputError.at('amount', `has more than the asset's ${decimals} decimals`);
  if (baseUnits > MAX_AMOUNT) throw InvalidInputError.at('amount', 'is above 2^256 - 1 base units');
  return baseUnits;
}

/** Converts a lower bound, rounding up if it has more decimals than the asset. */
export function toBaseUnitsOrAbove(amount: string, decimals: number): bigint {
  const { baseUnits, isExact } = roundedDown(amount, decimals);
  return isExact ? baseUnits : baseUnits + 1n;
}

export function toDecimal(baseUnits: string, decimals: number): string {
  return formatUnits(BigInt(baseUnits), decimals);
}

function roundedDown(amount: string, decimals: number): { baseUnits: bigint; isExact: boolean } {
  const [, whole, fraction = '', exponent = '0'] = DECIMAL_AMOUNT.exec(amount) ?? [];
  if (whole === undefined)
    throw InvalidInputError.at('amount', 'must be a positive decimal number such as 12.5');

  const digits = BigInt(whole + fraction);
  const shift = decimals + Number(exponent) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  return shift < 0
    ? { baseUnits: digits / scale, isExact: digits % scale === 0n }
    : { baseUnits: digits * scale, isExact: true };
}
