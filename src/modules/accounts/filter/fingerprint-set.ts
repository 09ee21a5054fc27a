/** Only the end of an address counts, so a reader can pass a padded word as it came. */
export const SUFFIX_LENGTH = 16;
const FIRST_BITS = 10;
const MAX_LOAD = 2 / 3;
const EMPTY = 0;
const SPACE = 0x20;

/** A hash of the characters before `end`, whatever their letter case. A shorter text counts as if spaces came before it. */
export function fingerprintOf(text: string, end = text.length): number {
  let hash = 0;
  for (let at = end - SUFFIX_LENGTH; at < end; at += 4) {
    const word =
      codeAt(text, at) |
      (codeAt(text, at + 1) << 8) |
      (codeAt(text, at + 2) << 16) |
      (codeAt(text, at + 3) << 24);
    hash = Math.imul(hash ^ word, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

function codeAt(text: string, at: number): number {
  return at < 0 ? SPACE : text.charCodeAt(at) | SPACE;
}

/**
 * A hash table of 6 to 12 bytes for each fingerprint, where a `Set` would take 20 or more on the heap. One unregistered
 * address in 4,000 shares a registered one's fingerprint at a million addresses, and one in 400 at ten million.
 */
export class FingerprintSet {
  private slots = new Int32Array(2 ** FIRST_BITS);
  private bits = FIRST_BITS;
  private size = 0;

  add(fingerprint: number): void {
    const value = storedForm(fingerprint);
    const slot = this.slotOf(value);
    if (this.slots[slot] === value) return;
    this.slots[slot] = value;
    if (++this.size > this.slots.length * MAX_LOAD) this.grow();
  }

  mayHave(fingerprint: number): boolean {
    return this.slots[this.slotOf(storedForm(fingerprint))] !== EMPTY;
  }

  /** The slot in which the value is, or would go. */
  private slotOf(value: number): number {
    const { slots } = this;
    let slot = Math.imul(value, 0x85ebca6b) >>> (32 - this.bits);
    while (slots[slot] !== EMPTY && slots[slot] !== value) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  private grow(): void {
    const before = this.slots;
    this.slots = new Int32Array(2 ** ++this.bits);
    for (const value of before) if (value !== EMPTY) this.slots[this.slotOf(value)] = value;
  }
}

function storedForm(fingerprint: number): number {
  return fingerprint === EMPTY ? 1 : fingerprint;
}
