import type { Call } from '../../call';
import { MisconfiguredError, PrunedError, unless } from '../../provider-error';
import type { Transaction } from '../blocks/transaction';
import type { BlockStore } from './block-store';
import type { Headers } from './headers';
import { NoReceiptsError } from './receipts';

/** On mainnet, nearly every block has an internal transaction. */
const BLOCKS_TO_SEARCH = 30;
const BLOCKS_AT_ONCE = 3;

/** All or some of one block's transactions. */
interface Sample {
  height: number;
  transactions: Transaction[];
}

/** Finds out since when a node keeps internal transactions. A node that does not leaves them out without a word. */
export class InternalTransactions {
  /** The lowest height at which the node has shown one. */
  private keptFrom = Infinity;

  /** `traced` fetches the transaction that the settings name as having an internal one. */
  constructor(
    private readonly headers: Headers,
    private readonly blocks: BlockStore,
    private readonly traced: (call: Call) => Promise<Sample | undefined>,
  ) {}

  /** Whether the node is known to have kept the internal transactions of these. */
  areShownIn({ height, transactions }: Sample): boolean {
    if (transactions.some(lacksThem)) {
      // The node has stopped keeping them at some time, so what it showed earlier proves nothing any more.
      if (height >= this.keptFrom) this.keptFrom = Infinity;
      return false;
    }
    if (transactions.some(({ showsInternal }) => showsInternal))
      this.keptFrom = Math.min(this.keptFrom, height);
    return height >= this.keptFrom;
  }

  /** Whether these may have had internal transactions that the node leaves out. Earlier blocks are searched if need be. */
  async mayBeMissingIn(sample: Sample, call: Call): Promise<boolean> {
    return (await this.doubtfulAmong([sample], call)).length > 0;
  }

  /** Of blocks in a row, those that ran code, and of which the node has not shown that it kept internal transactions by then. */
  async doubtfulAmong<Block extends Sample>(blocks: Block[], call: Call): Promise<Block[]> {
    const doubtful: Block[] = [];
    let hasSearched = false;
    for (const block of blocks) {
      const { height, transactions } = block;
      this.areShownIn(block);
      if (height >= this.keptFrom || !transactions.some(ranCode)) continue;
      if (!hasSearched && !transactions.some(lacksThem)) await this.searchUpTo(height - 1, call);
      hasSearched = true;
      if (height < this.keptFrom) doubtful.push(block);
    }
    return doubtful;
  }

  async assertKept(call: Call): Promise<void> {
    if (this.keptFrom < Infinity) return;
    await this.searchUpTo((await this.headers.newest('wallet', call)).height, call);
    if (this.keptFrom < Infinity) return;
    throw new MisconfiguredError(
      'unfit',
      'Provider shows no internal transaction in its newest blocks. Its node needs vm.saveInternalTx = true. If it has that, set tracedTransaction to the id of a transaction that has one. To do without the TRX that contracts send, set traces: false.',
    );
  }

  /** Looks for an internal transaction at or below a height. Stops at a block that shows that they are missing. */
  private async searchUpTo(top: number, call: Call): Promise<void> {
    const known = await unless([PrunedError], this.traced(call));
    if (known) this.areShownIn(known);
    for (
      let to = top;
      to > Math.max(0, top - BLOCKS_TO_SEARCH) && this.keptFrom > top;
      to -= BLOCKS_AT_ONCE
    ) {
      const bare = await unless(
        [PrunedError],
        this.blocks.bare(Math.max(1, to - BLOCKS_AT_ONCE + 1), to, call),
      );
      if (!bare) return;
      for (const block of (await this.blocks.eachWithReceipts(bare, call)).reverse()) {
        if (block instanceof NoReceiptsError) continue;
        this.areShownIn(block);
        if (this.keptFrom <= top || block.transactions.some(lacksThem)) return;
      }
    }
  }
}

function ranCode({ called, failure }: Transaction): boolean {
  return called !== null && failure === null;
}

function lacksThem({ showsInternal }: Transaction): boolean {
  return showsInternal === false;
}
