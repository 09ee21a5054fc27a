import type { Call } from '../../call';
import { MisconfiguredError } from '../../provider-error';
import type { Transaction } from '../blocks/transaction';
import type { BlockStore } from './block-store';
import type { Headers } from './headers';

/** On mainnet, nearly every block has an internal transaction. */
const BLOCKS_TO_SEARCH = 30;
const BLOCKS_AT_ONCE = 3;

const WITHOUT_THEM = 'To do without the TRX that contracts send, set traces: false.';

/** Finds out whether a node keeps internal transactions. A node that does not leaves them out without a word. */
export class InternalTransactions {
  private hasShownAny = false;

  /** `traced` fetches the transaction that the settings name as having an internal one. */
  constructor(
    private readonly headers: Headers,
    private readonly blocks: BlockStore,
    private readonly traced: (call: Call) => Promise<Transaction | undefined>,
  ) {}

  /** Whether the node would show the internal transactions of these. */
  areShownIn(transactions: Transaction[]): boolean {
    this.hasShownAny ||= transactions.some(({ showsInternal }) => showsInternal);
    return this.hasShownAny && !transactions.some(lacksThem);
  }

  /** A node that has kept them only since some day lacks them in older blocks, so every block is checked. */
  assertNoneLacking(transactions: Transaction[], height: number): void {
    if (!transactions.some(lacksThem)) return;
    throw new MisconfiguredError(
      'unfit',
      `Provider has left the internal transactions out of block ${height}. Its node needs vm.saveInternalTx = true from before that block. ${WITHOUT_THEM}`,
    );
  }

  async assertKept(call: Call): Promise<void> {
    if (this.hasShownAny) return;
    const { headers, blocks } = this;
    const known = await this.traced(call);
    if (known && this.areShownIn([known])) return;

    const { height: head } = await headers.newest('wallet', call);
    for (let to = head; to > Math.max(0, head - BLOCKS_TO_SEARCH); to -= BLOCKS_AT_ONCE) {
      const bare = await blocks.bare(Math.max(1, to - BLOCKS_AT_ONCE + 1), to, call);
      for (const { transactions, height } of await blocks.withReceipts(bare, call)) {
        this.assertNoneLacking(transactions, height);
        if (this.areShownIn(transactions)) return;
      }
    }
    throw new MisconfiguredError(
      'unfit',
      `Provider shows no internal transaction in its newest ${BLOCKS_TO_SEARCH} blocks. Its node needs vm.saveInternalTx = true. If it has that, set tracedTransaction to the id of a transaction that has one. ${WITHOUT_THEM}`,
    );
  }
}

function lacksThem({ showsInternal }: Transaction): boolean {
  return showsInternal === false;
}
