import { InvalidInputError } from '../../domain';
import type { Spelling } from '../chain-family';
import { base58check } from '../spelling/base58check';
import { parseHexTxHash } from '../spelling/hex-hash';

/** The byte before an address's other twenty. Logs leave it out. */
const PREFIX = '41';

export const tronSpelling: Spelling = {
  destination(text, memo) {
    const address = storedAddress(text);
    if (address !== undefined) return { address, memo };
    throw InvalidInputError.at(
      'address',
      /^0x/i.test(text)
        ? 'looks like an Ethereum address. On Tron it starts with T, or in hex with 41'
        : 'must be a T… address with a right checksum, or 41… in hex',
    );
  },

  txHash: parseHexTxHash,
};

/** The `T…` form of an address that is given so, or in hex. Undefined if it is neither. */
export function storedAddress(text: string): string | undefined {
  if (/^41[0-9a-f]{40}$/i.test(text)) return addressOf(text.slice(PREFIX.length));
  try {
    return /^T\w{33}$/.test(text) && hexOf(text).startsWith(PREFIX) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** From the 40 hex digits that follow the prefix. */
export function addressOf(digits: string): string {
  return base58check.encode(Buffer.from(PREFIX + digits, 'hex'));
}

/** As the API takes it, with the prefix. */
export function hexOf(address: string): string {
  return Buffer.from(base58check.decode(address)).toString('hex');
}

/** The 40 digits of an address, from its hex form or from a word that ends with it. */
export function digitsOf(hex: string): string {
  return hex.slice(-40).toLowerCase();
}
