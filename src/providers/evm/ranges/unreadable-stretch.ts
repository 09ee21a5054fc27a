import { heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import { InconsistentError } from '../../provider-error';
import type { EvmEndpoint } from '../evm-endpoint';
import { type Pruned, UnreadableError } from '../node/unreadable';

/** Only a block with a transaction shows what a node keeps. One is looked for in this many. */
const SEARCHED_BLOCKS = 16;

/** Finds how far the blocks go that one endpoint cannot serve, in few calls however many they are. */
export class UnreadableStretch {
  constructor(
    private readonly endpoint: EvmEndpoint,
    private readonly error: UnreadableError,
    private readonly call: Call,
  ) {}

  /** The stretch's last height, up to `limit`. The result may be too low, which only makes the next page a gap too. */
  async end(limit: number): Promise<number> {
    const { height, lacks } = this.error;
    if (lacks === null) return height;
    await this.assertServesNewBlocks(lacks);

    let [lacking, served] = [height, limit + 1];
    // Try the usual cases before bisecting: only one block is bad, or all are, as when a known gap is tried again.
    const firstTries = [height + 1, limit - SEARCHED_BLOCKS + 1, limit];
    while (served - lacking > 1) {
      const start = firstTries.shift() ?? Math.floor((lacking + served) / 2);
      if (start <= lacking || start >= served) continue;
      const heights = heightsBetween(start, Math.min(served - 1, start + SEARCHED_BLOCKS - 1));
      const found = await this.test(lacks, heights);
      if (found?.isLacking) lacking = found.height;
      // Empty blocks right after the first tell nothing, and must not end the search.
      else if (found || start > height + 1) served = start;
    }
    return lacking;
  }

  /** A node that is behind, or that refuses new blocks too, has an outage. */
  private async assertServesNewBlocks(lacks: Pruned): Promise<void> {
    const head = await this.endpoint.node.height(this.call);
    const newest = heightsBetween(Math.max(0, head - SEARCHED_BLOCKS), head).reverse();
    if (head <= this.error.height || (await this.test(lacks, newest))?.isLacking)
      throw new InconsistentError(this.error.message);
  }

  /** Tests the first of these blocks that can tell. */
  private async test(
    what: Pruned,
    heights: number[],
  ): Promise<{ height: number; isLacking: boolean } | null> {
    const { node, receipts, tracer } = this.endpoint;
    try {
      if (what === 'blocks') {
        const [header] = await node.headers(heights.slice(0, 1), this.call);
        return header ? { height: header.number, isLacking: false } : null;
      }
      const block = await node.firstWithTransactions(heights, this.call);
      if (!block) return null;
      const isKept =
        what === 'state' ? tracer.hasState(block, this.call) : receipts.areKept(block, this.call);
      return { height: block.number, isLacking: !(await isKept) };
    } catch (error) {
      if (error instanceof UnreadableError) return { height: error.height, isLacking: true };
      throw error;
    }
  }
}
