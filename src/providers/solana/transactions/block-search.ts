import { z } from 'zod';
import type { Call } from '../../call';
import { parseAnswer } from '../../provider-error';
import { LinkedBlocks, type SlotHeader } from '../blocks/linked-blocks';
import type { SolanaNode } from '../node/solana-node';
import { headerSchema, slotSchema } from '../node/wire';

/** A blockhash is good for 150 blocks, and a few are added for safety. */
export const LIFE_BLOCKS = 160;
export const SLOTS_AT_ONCE = 64;
const READS_IN_A_LOOK_UP = 512;

const placedSchema = headerSchema.extend({ blockHeight: slotSchema });
const listedSchema = placedSchema.extend({ signatures: z.array(z.string()) });

/** A block's slot, and its height, which counts no skipped slots. */
export interface PlacedBlock extends SlotHeader {
  blockHeight: number;
}

/** One look-up's search at one node. */
export interface Search {
  finalSlot: number;
  call: Call;
  /** Of blocks and transactions. Once none is left, nothing more is begun, and the next look-up goes on. */
  readsLeft: number;
}

export function searchOf(finalSlot: number, call: Call): Search {
  return { finalSlot, call, readsLeft: READS_IN_A_LOOK_UP };
}

export function linkedHeaders(node: SolanaNode, search: Search): LinkedBlocks<PlacedBlock> {
  const read = async (slot: number): Promise<PlacedBlock> => {
    search.readsLeft--;
    return { ...parseAnswer(placedSchema, await node.header(slot, search.call), 'block'), slot };
  };
  return new LinkedBlocks(node, read, search.call);
}

/**
 * Searches blocks for some transactions, and reads no block twice. Only that proves a transaction absent: the index
 * also lacks one where the node's history has a hole, or its archive fails.
 */
export class BlockSearch {
  /** The slots of the transactions that were found. */
  readonly slots = new Map<string, number>();
  private readonly searched = new Map<number, PlacedBlock>();
  private readonly linked: LinkedBlocks<PlacedBlock>;
  /** How far `backTo` has come. */
  private oldest: { slot: number; blockHeight: number };

  constructor(
    private readonly node: SolanaNode,
    private readonly wanted: Set<string>,
    private readonly search: Search,
  ) {
    this.linked = new LinkedBlocks(node, (slot) => this.read(slot), search.call);
    this.oldest = { slot: search.finalSlot + 1, blockHeight: Infinity };
  }

  /** Searches the blocks that follow one, up to a height that is final. */
  async after(block: PlacedBlock, toHeight: number): Promise<void> {
    for (let { slot, blockHeight } = block; blockHeight < toHeight;) {
      const { to, blocks } = await this.linked.first(slot + 1, this.search.finalSlot);
      [slot, blockHeight] = [to, blocks.at(-1)?.blockHeight ?? blockHeight];
    }
  }

  /** Searches the blocks from the final one back to a height. */
  async backTo(height: number): Promise<void> {
    while (this.oldest.slot > 0 && this.oldest.blockHeight > height) {
      const slot = Math.max(0, this.oldest.slot - SLOTS_AT_ONCE);
      const [first = this.oldest] = await this.linked.all(slot, this.oldest.slot - 1);
      this.oldest = { slot, blockHeight: first.blockHeight };
    }
  }

  private async read(slot: number): Promise<PlacedBlock> {
    const known = this.searched.get(slot);
    if (known) return known;
    this.search.readsLeft--;
    const answer = await this.node.block(slot, 'signatures', this.search.call);
    const { signatures, ...header } = parseAnswer(listedSchema, answer, 'block');
    for (const signature of signatures) if (this.wanted.has(signature)) this.slots.set(signature, slot);
    const block = { ...header, slot };
    this.searched.set(slot, block);
    return block;
  }
}
