import type { Call } from '../../call';
import { BehindError, InconsistentError, ProviderError } from '../../provider-error';
import { HoleError } from '../../reading/holes';
import { mapConcurrently } from '../../reading/map-concurrently';
import { assertKeeps, MissingBlockError, WIDTHS } from '../node/history';
import type { SolanaNode } from '../node/solana-node';
import type { Header } from '../node/wire';

/** A block is about 3 MB. This many keep up with the chain at a provider that takes two seconds for one. */
const BLOCKS_AT_ONCE = 8;
const BLOCKS_IN_A_PAGE = 32;
/** A node is waited for until a block that it lacks has been final for this many slots, which is some minutes. */
const OVERDUE_SLOTS = 1000;

export interface SlotHeader extends Header {
  slot: number;
}

/**
 * Reads the first slots of a range from one node. No answer of a node proves that a slot was skipped, so only a later
 * block's link to its parent is taken for that.
 */
export class LinkedBlocks<Block extends SlotHeader> {
  constructor(
    private readonly node: SolanaNode,
    private readonly block: (slot: number) => Promise<Block>,
    private readonly call: Call,
  ) {}

  async first(from: number, to: number): Promise<{ to: number; blocks: Block[] }> {
    const listed = await this.listFrom(from);
    try {
      return await this.firstOf(listed, from, to);
    } catch (error) {
      if (!(error instanceof MissingBlockError)) throw error;
      const { slot, message } = error;
      if (slot > (await this.node.finalSlot(this.call)) - OVERDUE_SLOTS) throw error;
      // The page ends before the hole, so that the next one starts with it.
      const before = listed.findLast((each) => each < slot && each <= to);
      if (before === undefined) throw new HoleError(slot + 1, message);
      return this.first(from, before);
    }
  }

  /** Every block of a short range, in order. */
  async all(from: number, to: number): Promise<Block[]> {
    const blocks: Block[] = [];
    for (let next = from; next <= to;) {
      const page = await this.first(next, to);
      blocks.push(...page.blocks);
      next = page.to + 1;
    }
    return blocks;
  }

  private async firstOf(
    listed: number[],
    from: number,
    to: number,
  ): Promise<{ to: number; blocks: Block[] }> {
    const slots = listed.filter((slot) => slot <= to).slice(0, BLOCKS_IN_A_PAGE);
    if (slots.length === 0) {
      const last = await this.lastBlockUpTo(to, listed[0] as number);
      if (last < from) return { to, blocks: [] };
      slots.push(last);
    }
    const fetched = await mapConcurrently(slots, BLOCKS_AT_ONCE, (slot) => this.block(slot));
    return { to: slots.at(-1) as number, blocks: await this.linked(fetched, from) };
  }

  /** Gives at least one slot. */
  private async listFrom(from: number): Promise<number[]> {
    for (const width of WIDTHS) {
      const slots = await this.node.slotsWithBlocks(from, from + width - 1, this.call);
      // A list that starts late may just start where the node's history does.
      if ((slots[0] ?? Infinity) - from > BLOCKS_IN_A_PAGE) await assertKeeps(this.node, from, this.call);
      if (slots.length > 0) return slots;
      const head = await this.node.finalSlot(this.call);
      if (head < from) throw new BehindError(head, from);
      if (head < from + width) break;
    }
    throw new InconsistentError(`Provider lists no block from slot ${from} on.`);
  }

  /** Goes back from a later block, by the links. */
  private async lastBlockUpTo(to: number, later: number): Promise<number> {
    let slot = later;
    while (slot > to) slot = parentOf({ ...(await this.node.header(slot, this.call)), slot });
    return slot;
  }

  /** All blocks from that slot up to the last of these, in order. Blocks that the node did not list are fetched. */
  private async linked(fetched: Block[], from: number): Promise<Block[]> {
    const bySlot = new Map(fetched.map((block) => [block.slot, block]));
    const chain = fetched.slice(-1);
    for (let child = chain[0] as Block; child.slot > 0 && parentOf(child) >= from;) {
      const parent = bySlot.get(child.parentSlot) ?? (await this.block(child.parentSlot));
      if (parent.blockhash !== child.previousBlockhash) throw unlinked(child.slot);
      chain.push((child = parent));
    }
    const stray = fetched.find((block) => !chain.includes(block));
    if (stray) throw unlinked(stray.slot);
    return chain.reverse();
  }
}

function parentOf({ slot, parentSlot }: SlotHeader): number {
  if (parentSlot >= slot)
    throw new ProviderError(
      'bad_data',
      `Provider sent a block for slot ${slot} whose parent is not before it.`,
    );
  return parentSlot;
}

function unlinked(slot: number): ProviderError {
  return new InconsistentError(`Provider's blocks do not build on each other at slot ${slot}.`);
}
