import { formatUnits } from 'viem/utils';
import { InvalidInputError } from '../errors';

const MAX_AMOUNT = 2n ** 256n - 1n;
const DECIMAL = /^(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,3}))?$/i;

/** Exact, or refused: libraries round the digits that do not fit. */
export function toBaseUnits(amount: string, decimals: number): bigint {
  const [, whole, fraction = '', exponent = '0'] = DECIMAL.exec(amount) ?? [];
  if (whole === undefined)
    throw InvalidInputError.at('amount', 'must be a positive decimal number such as 12.5');
  const digits = BigInt(whole + fraction);
  const shift = decimals + Number(exponent) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(shift));
  if (shift < 0 && digits % scale !== 0n) {
    throw InvalidInputError.at('amount', `has more than the asset's ${decimals} decimals`);
  }
  const baseUnits = shift < 0 ? digits / scale : digits * scale;
  if (baseUnits > MAX_AMOUNT) throw InvalidInputError.at('amount', 'is above 2^256 - 1 base units');
  return baseUnits;
}

export function toDecimal(baseUnits: string, decimals: number): string {
  return formatUnits(BigInt(baseUnits), decimals);
}
