import { getAddress } from 'viem/utils';
import { InvalidInputError } from '../../domain';
import type { Spelling } from '../chain-family';
import { parseHexTxHash } from '../spelling/hex-hash';
import { OWN_CHECKSUM_NETWORKS } from './dialects/dialects';

/** Without a network, the checksum of any will do. */
function hasRightChecksum(address: string, network: string | null | undefined): boolean {
  const digits = address.slice(2);
  if (!/[a-f]/.test(digits) || !/[A-F]/.test(digits)) return true;
  const chainIds = OWN_CHECKSUM_NETWORKS.filter((each) => network === undefined || each === network);
  const lowerCase = `0x${digits.toLowerCase()}` as const;
  return [undefined, ...chainIds.map(Number)].some(
    (chainId) => getAddress(lowerCase, chainId).slice(2) === digits,
  );
}

export function isEvmAddress(text: string, network: string | null): boolean {
  return /^0x[0-9a-fA-F]{40}$/.test(text) && hasRightChecksum(text, network);
}

export const evmSpelling: Spelling = {
  destination(address, memo, network) {
    if (!/^0x[0-9a-f]{40}$/i.test(address))
      throw InvalidInputError.at('address', 'must be 0x and 40 hex digits');
    if (!hasRightChecksum(address, network))
      throw InvalidInputError.at('address', 'has a wrong checksum, so it is probably mistyped');
    return { address: address.toLowerCase(), memo };
  },
  txHash: (text) => `0x${parseHexTxHash(text)}`,
};
