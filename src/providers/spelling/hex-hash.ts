import { InvalidInputError } from '../../domain';

const HEX_HASH = /^(?:0x)?([0-9a-f]{64})$/i;

/** The 64 digits of a hash in lower case, however it was pasted. Undefined if it is no such hash. */
export function hexHashDigits(text: string): string | undefined {
  return HEX_HASH.exec(text)?.[1]?.toLowerCase();
}

export function parseHexTxHash(text: string): string {
  const digits = hexHashDigits(text);
  if (digits === undefined) throw InvalidInputError.at('txHash', 'must be a hash of 64 hex digits');
  return digits;
}
