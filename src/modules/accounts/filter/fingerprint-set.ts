const FIRST_BITS = 10;
const MAX_LOAD = 2 / 3;
const EMPTY = 0;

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
