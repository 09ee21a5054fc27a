import { hash } from 'node:crypto';
import type { Item } from './row';

/** A slot is five 32-bit words: three of the address's hash, one of the hash of the row's other values, and its line. */
const WORDS = 5;

/**
 * Remembers which addresses a file has listed, in 20 bytes each, to find rows that contradict one far above them.
 * The service cannot, because a check stores nothing.
 */
export class Fingerprints {
  private readonly slots: Uint32Array;

  /** The slots form an open-addressing hash table. Memory that is never touched is not really allocated. */
  constructor(maxRows: number) {
    this.slots = new Uint32Array(Math.ceil(maxRows * 1.25 + 1) * WORDS);
  }

  /** Remembers a row. If its address was listed before, gives that earlier line, and whether the two rows agree. */
  add(item: Item, line: number): { line: number; agrees: boolean } | undefined {
    const { key, at } = this.locate(item);
    const otherValues = hash(
      'sha256',
      [item.externalRef, (item.asset ?? item.assets?.join())?.toLowerCase(), item.fromBlock].join('\n'),
      'buffer',
    ).readUInt32LE();
    const earlier = this.slots[at + 4];
    if (earlier) return { line: earlier, agrees: this.slots[at + 3] === otherValues };
    this.slots.set([...key, otherValues, line], at);
    return undefined;
  }

  has(item: Item): boolean {
    return this.slots[this.locate(item).at + 4] !== 0;
  }

  private locate({ chainId, address, memo }: Item): { key: number[]; at: number } {
    const digest = hash('sha256', [chainId, address, memo].join('\n'), 'buffer');
    const key = [0, 4, 8].map((offset) => digest.readUInt32LE(offset));
    let at = (digest.readUInt32LE(12) % (this.slots.length / WORDS)) * WORDS;
    while (this.slots[at + 4] !== 0 && key.some((word, index) => this.slots[at + index] !== word)) {
      at = (at + WORDS) % this.slots.length;
    }
    return { key, at };
  }
}
