import { getAddress } from 'viem/utils';
import { InvalidInputError } from '../../domain';
import type { Spelling } from '../chain-family';
import { parseHexTxHash } from '../hex-hash';

export const evmSpelling: Spelling = {
  destination(address, memo) {
    if (!/^0x[0-9a-f]{40}$/i.test(address))
      throw InvalidInputError.at('address', 'must be 0x and 40 hex digits');
    const digits = address.slice(2);
    const lowerCase = address.toLowerCase();
    const carriesChecksum = /[a-f]/.test(digits) && /[A-F]/.test(digits);
    if (carriesChecksum && getAddress(lowerCase).slice(2) !== digits) {
      throw InvalidInputError.at('address', 'has a wrong checksum, so it is probably mistyped');
    }
    return { address: lowerCase, memo };
  },
  txHash: (text) => `0x${parseHexTxHash(text)}`,
};
