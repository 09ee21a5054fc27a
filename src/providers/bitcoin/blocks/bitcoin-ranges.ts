import type { BlockRef, CanonicalBlock } from '../../../domain';
import type { Call } from '../../call';
import type { FinalHeights, ForkReader, RangeReader } from '../../range-reader';
import type { RangePage, RangeRequest, Tip } from '../../range-request';
import { PrunedError } from '../../provider-error';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { prunedGaps, readFrom, readTip } from '../../reading/whole-blocks';
import type { BitcoinNode } from '../node/bitcoin-node';
import { readPage } from './page-read';

/** Reads whole blocks, since a node keeps no index of addresses. */
export class BitcoinRanges implements RangeReader, ForkReader {
  readonly filtersAtHead = true;

  constructor(private readonly pool: EndpointPool<BitcoinNode>) {}

  tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    return readTip(this.pool, scannedHeight, call, async (node, own) => {
      const { height, hash } = await node.head(own);
      return { head: height, headHash: hash };
    });
  }

  /** No block is ever irreversible. */
  finalHeights({ head }: Tip): Promise<FinalHeights> {
    return Promise.resolve({
      confirmable: Math.max(0, this.pool.preferred.finalHeightAt(head)),
      finalized: null,
    });
  }

  async read(request: RangeRequest, call: Call): Promise<RangePage> {
    try {
      return await readFrom(this.pool, request, call, readPage);
    } catch (error) {
      if (error instanceof PrunedError) return this.gapPage(request, error, call);
      throw error;
    }
  }

  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<CanonicalBlock[]> {
    return this.pool.use(call, async (node, own) => {
      // Transfers are reverted on this answer, so make sure that the URL still leads to the right network.
      await node.ping(own);
      return node.blocksAt(heights, anchor, own);
    });
  }

  assertReplaced(block: BlockRef, call: Call): Promise<void> {
    return this.pool.checkReorg(call, (node, own) => node.hasBlock(block, own));
  }

  readsWholeBlocks(): boolean {
    return true;
  }

  /** For blocks that every endpoint has pruned. Their hashes remain, so the page still ends on a block. */
  private async gapPage(request: RangeRequest, pruned: PrunedError, call: Call): Promise<RangePage> {
    const { from, assets, anchor } = request;
    const to = Math.min(request.to, pruned.oldestHeight - 1);
    const blocks = await this.pool.use(call, (node, own) => node.blocksAt([to], anchor, own));

    return {
      from,
      to,
      toHash: blocks[0]?.hash ?? null,
      blocks,
      entries: [],
      gaps: prunedGaps(assets, { fromBlock: from, toBlock: to }, pruned),
    };
  }
}
