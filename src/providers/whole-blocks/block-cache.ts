import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { BlockRef } from '../../domain';

export interface LinkedBlock extends BlockRef {
  parentHash: string | null;
}

interface CacheOptions<Block> {
  maxBlocks: number;
  /** For blocks of megabytes: bounds their total size, and packs them outside the heap, where V8 would let garbage double them. */
  large?: { maxSize: number; sizeOf: (block: Block) => number };
}

interface Kept<Block extends object> {
  form: Block | Buffer;
  /** Spares unpacking a block for each of many questions. */
  unpacked?: WeakRef<Block>;
}

/** By then the block has been stored, so packing it delays no deposit. */
const PACK_AFTER_MS = 500;

/** The last few blocks that one endpoint sent. A block's hash fixes its content, so a kept one is never out of date. */
export class BlockCache<Block extends LinkedBlock> {
  private readonly byHash: LRUCache<string, Kept<Block>>;

  constructor(private readonly options: CacheOptions<Block>) {
    this.byHash = new LRUCache({ max: options.maxBlocks, maxSize: options.large?.maxSize });
  }

  add(block: Block): void {
    const { large } = this.options;
    const { hash } = block;
    this.byHash.set(hash, { form: block }, { size: large?.sizeOf(block) });
    if (large) setTimeout(() => this.pack(hash), PACK_AFTER_MS).unref();
  }

  /** Like `peek`, and makes the block the last to be dropped. */
  get(ref: BlockRef): Block | undefined {
    this.byHash.get(ref.hash);
    return this.peek(ref);
  }

  peek({ height, hash }: BlockRef): Block | undefined {
    const kept = this.byHash.peek(hash);
    const block = kept && unpack(kept);
    return block?.height === height ? block : undefined;
  }

  /** The kept blocks that lead from the height `from` up to `top`, or undefined if one is missing. */
  upTo(top: BlockRef, from: number): Block[] | undefined {
    const blocks: Block[] = [];
    for (let { height, hash } = top; height >= from; height--) {
      const block = this.peek({ height, hash });
      if (!block) return undefined;
      blocks.push(block);
      hash = block.parentHash ?? '';
    }
    return blocks.reverse();
  }

  private pack(hash: string): void {
    const kept = this.byHash.peek(hash);
    if (!kept || Buffer.isBuffer(kept.form)) return;
    kept.unpacked = new WeakRef(kept.form);
    kept.form = serialize(kept.form);
  }
}

function unpack<Block extends object>(kept: Kept<Block>): Block {
  if (!Buffer.isBuffer(kept.form)) return kept.form;
  const block = kept.unpacked?.deref() ?? (deserialize(kept.form) as Block);
  kept.unpacked = new WeakRef(block);
  return block;
}
