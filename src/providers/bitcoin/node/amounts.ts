import { z } from 'zod';
import { InvalidInputError, toBaseUnits } from '../../../domain';
import { COIN_DECIMALS } from '../bitcoin-settings';

const BARE_AMOUNT = /"(value|fee|amount)"\s*:\s*(-?\d[\d.eE+-]*)/g;
/** As a node writes it. A gateway that has parsed the answer may write `3.3e-7`. */
const USUAL_AMOUNT = /^\d{1,8}\.\d{8}$/;
const MOST_SATOSHIS = 21_000_000n * 10n ** BigInt(COIN_DECIMALS);

/**
 * Nodes write amounts as bare decimals, which `JSON.parse` would turn into floats, so they are quoted first. A lossless
 * parser takes ten times as long, and a block runs to 10 MB.
 */
export function parseKeepingAmounts(text: string): unknown {
  return JSON.parse(text.replace(BARE_AMOUNT, '"$1":"$2"'));
}

/** An amount in BTC, from an answer that `parseKeepingAmounts` has read. It gives satoshis. */
export const satoshis = z.string().transform((text, context) => {
  const amount = USUAL_AMOUNT.test(text) ? BigInt(text.replace('.', '')) : unusualAmount(text);
  if (amount === undefined || amount > MOST_SATOSHIS) context.addIssue('is no amount');
  return amount ?? 0n;
});

function unusualAmount(text: string): bigint | undefined {
  try {
    return toBaseUnits(text, COIN_DECIMALS);
  } catch (error) {
    if (error instanceof InvalidInputError) return undefined;
    throw error;
  }
}
