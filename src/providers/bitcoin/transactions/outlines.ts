import { LRUCache } from 'lru-cache';
import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { Block, Outpoint } from '../blocks/block';
import type { BlockStore } from '../node/block-store';

/** A full block's outline takes 16 KB, or 60 KB with what it spends. */
const MAX_BYTES = 64 * 2 ** 20;
const BYTES_OF_EMPTY_OUTLINE = 500;

/** Fingerprints of a block's transactions and inputs. A match may be false, so it is looked up in the whole block. */
export class Outline {
  private readonly txids: Uint32Array;
  private readonly spent: Uint32Array | undefined;

  constructor(
    readonly parentHash: string | null,
    txids: string[],
    spent?: Outpoint[],
  ) {
    this.txids = Uint32Array.from(txids, (txid) => fingerprintOf({ txid, vout: 0 })).sort();
    this.spent = spent && Uint32Array.from(spent, fingerprintOf).sort();
  }

  get knowsSpending(): boolean {
    return this.spent !== undefined;
  }

  get bytes(): number {
    return BYTES_OF_EMPTY_OUTLINE + this.txids.byteLength + (this.spent?.byteLength ?? 0);
  }

  mayContain(txid: string): boolean {
    return includes(this.txids, fingerprintOf({ txid, vout: 0 }));
  }

  maySpend(outpoint: Outpoint): boolean {
    return this.spent === undefined || includes(this.spent, fingerprintOf(outpoint));
  }
}

/** Stands in for the index of transactions that a node lacks. With it, a search fetches only the blocks that are new. */
export class Outlines {
  private readonly kept = new LRUCache<string, Outline>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
  });

  constructor(private readonly blocks: BlockStore) {}

  /** The ids alone are a fortieth of the block. */
  async ofTransactions(block: BlockRef, call: Call): Promise<Outline> {
    const known = this.withoutCall(block);
    if (known) return known;
    const { parentHash, txids } = await this.blocks.listTransactions(block, call);
    return this.keep(block, new Outline(parentHash, txids));
  }

  async ofSpending(block: BlockRef, call: Call): Promise<Outline> {
    const known = this.withoutCall(block);
    return known?.knowsSpending ? known : this.keep(block, outlineOf(await this.blocks.get(block, call)));
  }

  withoutCall(block: BlockRef): Outline | undefined {
    const known = this.kept.get(block.hash);
    const whole = known?.knowsSpending ? undefined : this.blocks.kept.get(block);
    return whole ? this.keep(block, outlineOf(whole)) : known;
  }

  private keep({ hash }: BlockRef, outline: Outline): Outline {
    this.kept.set(hash, outline);
    return outline;
  }
}

function outlineOf({ parentHash, transactions }: Block): Outline {
  return new Outline(
    parentHash,
    transactions.map(({ txid }) => txid),
    transactions.flatMap(({ inputs }) => inputs),
  );
}

/** An id is a hash already, so its first 32 bits will do. */
function fingerprintOf({ txid, vout }: Outpoint): number {
  return (parseInt(txid.slice(0, 8), 16) + vout) >>> 0;
}

function includes(sorted: Uint32Array, value: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
