/** Only the end of an address counts, so a reader can pass a padded word as it came. */
export const FINGERPRINTED_LENGTH = 16;
const SPACE = 0x20;
const LOWER_CASE = 0x20202020;

/** Says at once whether an address, or the address that has this fingerprint, may be a registered one. */
export type MayBeRegistered = (address: string | number) => boolean;

/**
 * A hash of the characters before `end`, whatever their letter case. A shorter text counts as if spaces came before it.
 * Bytes give what their ASCII text would.
 */
export function fingerprintOf(source: string | DataView, end: number): number {
  let hash = 0;
  for (let at = end - FINGERPRINTED_LENGTH; at < end; at += 4) {
    const word = typeof source === 'string' ? wordAt(source, at) : source.getInt32(at, true);
    hash = Math.imul(hash ^ (word | LOWER_CASE), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

export function asFingerprint(address: string | number): number {
  return typeof address === 'number' ? address : fingerprintOf(address, address.length);
}

function wordAt(text: string, at: number): number {
  return (
    codeAt(text, at) |
    (codeAt(text, at + 1) << 8) |
    (codeAt(text, at + 2) << 16) |
    (codeAt(text, at + 3) << 24)
  );
}

function codeAt(text: string, at: number): number {
  return at < 0 ? SPACE : text.charCodeAt(at);
}
