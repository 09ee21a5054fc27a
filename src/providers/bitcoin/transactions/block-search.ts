import { type BlockRef, groupBy } from '../../../domain';
import type { Call } from '../../call';
import type { Block, Transaction } from '../blocks/block';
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

/** The heights between which something is looked for. */
export interface Stretch {
  lowest: number;
  highest: number;
}

/** Undefined if the outline shows that its block lacks what is wanted. */
type TestFor<T> = (wanted: T, outline: Outline) => ((transaction: Transaction) => boolean) | undefined;

interface Findings<T> {
  found: Map<T, Mined>;
  /** Those that have blocks left to search. */
  unfinished: Set<T>;
}

/** Finds transactions in the blocks below one tip of one node. */
export class BlockSearch {
  private wholeBlocks = 0;

  constructor(
    private readonly node: BitcoinNode,
    private readonly tip: NodeTip,
    private readonly call: Call,
  ) {}

  async inBlock(txid: string, block: BlockRef): Promise<Mined | undefined> {
    const outline = await this.node.outlines.ofTransactions(block, this.call);
    return outline.mayContain(txid) ? this.pick(block, (each) => each.txid === txid) : undefined;
  }

  async byId<T extends Stretch & { txid: string }>(wanted: T[]): Promise<Map<T, Mined>> {
    const { found } = await this.walk(
      wanted,
      (block) => this.node.outlines.ofTransactions(block, this.call),
      ({ txid }, outline) => (outline.mayContain(txid) ? (each) => each.txid === txid : undefined),
    );
    return found;
  }

  /** With outlines that know what their blocks spend. */
  bySpending<T extends Stretch>(wanted: T[], testFor: TestFor<T>): Promise<Findings<T>> {
    const { outlines } = this.node;
    return this.walk(
      wanted,
      async (block) => {
        const isAtHand = outlines.withoutCall(block)?.knowsSpending === true;
        return isAtHand || ++this.wholeBlocks <= MAX_WHOLE_BLOCKS_AT_ONCE
          ? outlines.ofSpending(block, this.call)
          : undefined;
      },
      testFor,
    );
  }

  /** Goes down by each block's parent, so that a stretch lies on one chain. Ends where the node has pruned. */
  private async walk<T extends Stretch>(
    wanted: T[],
    outlineOf: (block: BlockRef) => Promise<Outline | undefined>,
    testFor: TestFor<T>,
  ): Promise<Findings<T>> {
    const { node, tip, call } = this;
    const findings: Findings<T> = { found: new Map(), unfinished: new Set() };
    for (const [highest, some] of groupBy(wanted, (each) => each.highest)) {
      let hash: string | null = (highest < tip.height ? await node.blockAt(highest, call) : tip).hash;
      for (let height = highest; hash !== null && height >= tip.oldestKept; height--) {
        const open = some.filter((each) => each.lowest <= height && !findings.found.has(each));
        if (open.length === 0) break;
        const block: BlockRef = { height, hash };
        const outline = await outlineOf(block);
        for (const each of open) {
          const test = outline && testFor(each, outline);
          const mined = test && (await this.pick(block, test));
          if (mined) findings.found.set(each, mined);
          if (!outline) findings.unfinished.add(each);
        }
        hash = outline?.parentHash ?? null;
      }
    }
    return findings;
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
