import { base58 } from '@scure/base';
import { InvalidInputError } from '../../domain';
import type { Spelling } from '../chain-family';

/** This pattern bounds the time that decoding takes. */
const PLAUSIBLE = /^[1-9A-HJ-NP-Za-km-z]{32,88}$/;

/** There is no checksum, and letter case counts, so each has one spelling. A vault's address need not lie on the curve. */
export const solanaSpelling: Spelling = {
  destination(address, memo) {
    if (!isAddress(address)) throw InvalidInputError.at('address', 'must be 32 bytes in base58');
    return { address, memo };
  },

  txHash(text) {
    if (bytesIn(text) !== 64) throw InvalidInputError.at('txHash', 'must be a signature: 64 bytes in base58');
    return text;
  },
};

export function isAddress(text: string): boolean {
  return bytesIn(text) === 32;
}

function bytesIn(text: string): number {
  return PLAUSIBLE.test(text) ? base58.decode(text).length : 0;
}
