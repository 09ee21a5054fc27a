import { isHex, keccak256 } from 'viem/utils';

const BLOOM_BYTES = 256;

/**
 * Gives a test of whether a header's `logsBloom` allows for a log with all of these: its contract, and any of its
 * topics. A bloom that is absent or malformed rules nothing out.
 */
export function bloomTest(...parts: `0x${string}`[]): (logsBloom: unknown) => boolean {
  const bits = parts.flatMap((part) => {
    const hash = Buffer.from(keccak256(part, 'bytes'));
    return [0, 2, 4].map((offset) => hash.readUInt16BE(offset) % (BLOOM_BYTES * 8));
  });
  return (logsBloom) => {
    if (!isHex(logsBloom) || logsBloom.length !== 2 + 2 * BLOOM_BYTES) return true;
    const bloom = BigInt(logsBloom);
    return bits.every((bit) => (bloom >> BigInt(bit)) & 1n);
  };
}
