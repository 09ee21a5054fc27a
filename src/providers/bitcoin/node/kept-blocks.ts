import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { Block } from '../blocks/block';

/** About nine full blocks, which covers those that wait for the usual finality. */
const MAX_KEPT = { blocks: 500, coins: 200_000 };
/** By then the block has been stored, so packing it holds no deposit up. */
const PACK_AFTER_MS = 500;

interface Kept {
  form: Block | Buffer;
  /** Spares unpacking it for each of many questions. */
  unpacked: WeakRef<Block>;
}

/** The last few blocks, by hash. They are packed outside the heap, where V8 would let as much garbage grow beside them. */
export class KeptBlocks {
  private readonly byHash = new LRUCache<string, Kept>({ max: MAX_KEPT.blocks, maxSize: MAX_KEPT.coins });

  add(block: Block): void {
    const { hash, coinCount } = block;
    this.byHash.set(hash, { form: block, unpacked: new WeakRef(block) }, { size: coinCount });
    setTimeout(() => this.pack(hash), PACK_AFTER_MS).unref();
  }

  get(hash: string): Block | undefined {
    const kept = this.byHash.get(hash);
    if (!kept) return undefined;
    if (!Buffer.isBuffer(kept.form)) return kept.form;
    const block = kept.unpacked.deref() ?? (deserialize(kept.form) as Block);
    kept.unpacked = new WeakRef(block);
    return block;
  }

  private pack(hash: string): void {
    const kept = this.byHash.peek(hash);
    if (kept && !Buffer.isBuffer(kept.form)) kept.form = serialize(kept.form);
  }
}
