import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { Block, Outpoint, Transaction } from '../blocks/block';
import type { BitcoinNode, NodeTip } from '../node/bitcoin-node';
import type { Outline } from './outlines';
import { spellOutpoint } from './outpoints';

/** How far back a transaction is looked for when nothing says where it is. That is about a day. */
export const RECENT_BLOCKS = 144;
/** Whole blocks take long, and other watches wait meanwhile. The next search goes on from what this one has kept. */
const MAX_WHOLE_BLOCKS_AT_ONCE = 24;

export interface Mined {
  block: Block;
  transaction: Transaction;
}

/** Something to look for in the blocks from the tip down to `lowest`. */
interface Wanted {
  lowest: number;
}

/** Finds transactions in the blocks below one tip of one node. */
export class BlockSearch {
  constructor(
    private readonly node: BitcoinNode,
    private readonly tip: NodeTip,
    private readonly call: Call,
  ) {}

  async inBlock(txid: string, block: BlockRef): Promise<Mined | undefined> {
    const outline = await this.node.outlines.ofTransactions(block, this.call);
    return outline.mayContain(txid) ? this.pick(block, (each) => each.txid === txid) : undefined;
  }

  async byId<T extends Wanted & { txid: string }>(wanted: T[]): Promise<Map<T, Mined>> {
    const { found } = await this.walk(
      wanted,
      (block) => this.node.outlines.ofTransactions(block, this.call),
      ({ txid }, outline) => (outline.mayContain(txid) ? (each) => each.txid === txid : undefined),
    );
    return found;
  }

  /** Finds a transaction that spends one of the inputs. Unless `isComplete`, blocks are left to search. */
  byInputs<T extends Wanted & { inputs: Outpoint[] }>(
    wanted: T[],
  ): Promise<{ found: Map<T, Mined>; isComplete: boolean }> {
    const { outlines } = this.node;
    let fetches = 0;
    return this.walk(
      wanted,
      async (block) => {
        const isAtHand = outlines.withoutCall(block)?.knowsSpending === true;
        return isAtHand || ++fetches <= MAX_WHOLE_BLOCKS_AT_ONCE
          ? outlines.ofSpending(block, this.call)
          : undefined;
      },
      ({ inputs }, outline) =>
        inputs.some((input) => outline.maySpend(input)) ? spendsAnyOf(inputs.map(spellOutpoint)) : undefined,
    );
  }

  /** Goes by each block's parent, so all that it finds lies on one chain. Ends where the node has pruned. */
  private async walk<T extends Wanted>(
    wanted: T[],
    outlineOf: (block: BlockRef) => Promise<Outline | undefined>,
    testFor: (each: T, outline: Outline) => ((transaction: Transaction) => boolean) | undefined,
  ): Promise<{ found: Map<T, Mined>; isComplete: boolean }> {
    const found = new Map<T, Mined>();
    let hash: string | null = this.tip.hash;
    for (let { height } = this.tip; hash !== null && height >= this.tip.oldestKept; height--) {
      const open = wanted.filter((each) => each.lowest <= height && !found.has(each));
      if (open.length === 0) break;
      const block: BlockRef = { height, hash };
      const outline = await outlineOf(block);
      if (!outline) return { found, isComplete: false };

      for (const each of open) {
        const test = testFor(each, outline);
        const mined = test && (await this.pick(block, test));
        if (mined) found.set(each, mined);
      }
      hash = outline.parentHash;
    }
    return { found, isComplete: true };
  }

  private async pick(ref: BlockRef, test: (transaction: Transaction) => boolean): Promise<Mined | undefined> {
    const block = await this.node.blocks.get(ref, this.call);
    const transaction = block.transactions.find(test);
    return transaction && { block, transaction };
  }
}

export function spendsAnyOf(spelledInputs: string[]): (transaction: Transaction) => boolean {
  const wanted = new Set(spelledInputs);
  return ({ inputs }) => inputs.some((input) => wanted.has(spellOutpoint(input)));
}
