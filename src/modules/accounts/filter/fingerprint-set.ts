/** Only the end of an address counts, so a reader can pass a padded word as it came. */
export const SUFFIX_LENGTH = 16;
/** 16 MiB. It wrongly says "perhaps" to one stranger in 4,000 at a million addresses, and one in 50 at ten million. */
const BITS = 27;
const SPACE = 0x20;

/** A hash of the characters before `end`, whatever their letter case. A shorter text counts as if spaces came before it. */
export function fingerprintOf(text: string, end = text.length): number {
  let hash = 0;
  const codeAt = (at: number): number => (at < 0 ? SPACE : text.charCodeAt(at) | SPACE);
  for (let at = end - SUFFIX_LENGTH; at < end; at += 4) {
    const word = codeAt(at) | (codeAt(at + 1) << 8) | (codeAt(at + 2) << 16) | (codeAt(at + 3) << 24);
    hash = Math.imul(hash ^ word, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** A Bloom filter: it may hold a fingerprint that was never added, and never lacks one that was. */
export class FingerprintSet {
  private readonly bytes = new Uint8Array(2 ** BITS / 8);

  add(fingerprint: number): void {
    this.set(firstBit(fingerprint));
    this.set(secondBit(fingerprint));
  }

  mayHave(fingerprint: number): boolean {
    return this.isSet(firstBit(fingerprint)) && this.isSet(secondBit(fingerprint));
  }

  private set(bit: number): void {
    this.bytes[bit >>> 3] = (this.bytes[bit >>> 3] ?? 0) | (1 << (bit & 7));
  }

  private isSet(bit: number): boolean {
    return ((this.bytes[bit >>> 3] ?? 0) & (1 << (bit & 7))) !== 0;
  }
}

function firstBit(fingerprint: number): number {
  return fingerprint >>> (32 - BITS);
}

function secondBit(fingerprint: number): number {
  return Math.imul(fingerprint, 0x85ebca6b) >>> (32 - BITS);
}
