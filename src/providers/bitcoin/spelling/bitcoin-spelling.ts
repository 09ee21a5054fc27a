import { InvalidInputError } from '../../../domain';
import type { Spelling } from '../../chain-family';
import { parseHexTxHash } from '../../spelling/hex-hash';
import { decodeAddress } from './addresses';

export const bitcoinSpelling: Spelling = {
  destination(text, memo, network) {
    const decoded = decodeAddress(text);
    if (!decoded) throw InvalidInputError.at('address', 'must be a Bitcoin address with a right checksum');

    const { address, networks } = decoded;
    if (network && !networks.some((name) => name === network)) {
      throw InvalidInputError.at(
        'address',
        `is of another network: it belongs to ${networks.join(' or ')}, and this chain is ${network}`,
      );
    }
    return { address, memo };
  },

  txHash: parseHexTxHash,
};
