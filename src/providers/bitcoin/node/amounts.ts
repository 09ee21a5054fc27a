import { InvalidInputError, toBaseUnits } from '../../../domain';
import { ProviderError } from '../../provider-error';
import { COIN_DECIMALS } from '../bitcoin-settings';

const BARE_AMOUNT = /"(value|fee|amount)"\s*:\s*(-?\d[\d.eE+-]*)/;
/** Half of a block is these fields, which we never read. No script that has an address is that long in hex. */
const BULK = /"(asm|desc|txinwitness|hex(?=":"\w{85}))":(?:"[^"\\]*"|\[[\w",]*\])/;
const BARE_AMOUNT_OR_BULK = new RegExp(`${BARE_AMOUNT.source}|${BULK.source}`, 'g');
/** As a node writes it. A gateway that has parsed the answer may write `3.3e-7`. */
const USUAL_AMOUNT = /^\d{1,8}\.\d{8}$/;
const MAX_SATOSHIS = 21_000_000n * 10n ** BigInt(COIN_DECIMALS);

/**
 * Nodes write amounts as bare decimals, which `JSON.parse` would turn into floats, so they are quoted first. A lossless
 * parser takes ten times as long, and a block runs to 10 MB. The same pass empties the bulk, to save memory.
 */
export function parseKeepingAmounts(text: string): unknown {
  return JSON.parse(text.replace(BARE_AMOUNT_OR_BULK, '"$1$3":"$2"'));
}

/** For an amount in BTC, from an answer that `parseKeepingAmounts` has read. */
export function toSatoshis(text: string): bigint {
  const amount = USUAL_AMOUNT.test(text) ? BigInt(text.replace('.', '')) : unusualAmount(text);
  if (amount === undefined || amount > MAX_SATOSHIS)
    throw new ProviderError('bad_data', 'Provider sent a malformed amount.');
  return amount;
}

function unusualAmount(text: string): bigint | undefined {
  try {
    return toBaseUnits(text, COIN_DECIMALS);
  } catch (error) {
    if (error instanceof InvalidInputError) return undefined;
    throw error;
  }
}
