import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { Tip } from '../../range-request';
import type { EvmNode } from './evm-node';
import type { Header } from './wire';

/** For this many polls after the head has risen by several blocks, it is expected to do so again. */
const FAST_POLLS = 8;

/** Reads one node's newest block, and keeps it, which saves the next read a round trip. */
export class LatestBlock {
  private last: { head: Header; ancestorHash?: string } | undefined;
  private fastPollsLeft = 0;

  constructor(private readonly node: EvmNode) {}

  /** A head's parent hash ties it to the scanned block. On a fast chain it cannot, so that block is fetched with it. */
  async read(scannedHeight: number | null, call: Call): Promise<Header> {
    const last =
      this.fastPollsLeft > 0 && scannedHeight !== null
        ? await this.node.latestWithAncestor(scannedHeight, call)
        : { head: await this.node.latest(call) };
    const isFast = last.head.number > (scannedHeight ?? Infinity) + 1;
    this.fastPollsLeft = isFast ? FAST_POLLS : this.fastPollsLeft - 1;
    this.last = last;
    return last.head;
  }

  /** The tip's header, if it came from this node. */
  headerOf(tip: Tip | undefined): Header | undefined {
    return this.last?.head.hash === tip?.headHash ? this.last?.head : undefined;
  }

  /** Whether the node has shown, with its head, that these two blocks are on one chain. */
  ties(head: Header, ancestor: BlockRef): boolean {
    return this.last?.head.hash === head.hash && this.last.ancestorHash === ancestor.hash;
  }
}
