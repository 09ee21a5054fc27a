import type { BlockRef } from '../../domain';
import type { Call } from '../call';
import type { FollowedNode } from '../pooled-adapter';
import { PrunedError } from '../provider-error';
import type { FinalHeights, ForkReader, RangeReader } from '../range-reader';
import type { RangePage, RangeRequest, Tip } from '../range-request';
import { readAroundGaps } from '../reading/holes';
import { readTip } from '../reading/pooled-reads';
import type { EndpointPool } from '../transport/pool/endpoint-pool';

/** One endpoint of a chain that can fork, and that is read in whole blocks. */
export interface BlockNode extends FollowedNode {
  checkNetwork(call: Call): Promise<unknown>;
  /** Throws `BehindError` if the node has not come as far. */
  hasBlock(block: BlockRef, call: Call): Promise<boolean>;
  /** The node's blocks at these heights. The node must have `anchor`, both before and after it is asked. */
  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<BlockRef[]>;
}

export type PageContent = Pick<RangePage, 'entries' | 'postings' | 'gaps' | 'nextSize'>;

/** Reads whole blocks, for a chain whose nodes keep no index of addresses. */
export abstract class BlockReader<N extends BlockNode, Block extends BlockRef>
  implements RangeReader, ForkReader
{
  readonly filtersAtHead = true;

  constructor(protected readonly pool: EndpointPool<N>) {}

  abstract finalHeights(tip: Tip, call: Call): Promise<FinalHeights>;
  protected abstract newestBlock(node: N, call: Call): Promise<BlockRef>;
  /** The first blocks of the range: at least one, in a row, and on the anchor's chain. */
  protected abstract firstBlocks(node: N, request: RangeRequest, call: Call): Promise<Block[]>;
  protected abstract decode(
    blocks: Block[],
    request: RangeRequest,
    node: N,
    call: Call,
  ): PageContent | Promise<PageContent>;
  /** A pruned block with its hash, if that can still be told. */
  protected abstract prunedBlock(
    height: number,
    oldestKept: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BlockRef | undefined>;

  readsWholeBlocks(): boolean {
    return true;
  }

  tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    return readTip(this.pool, scannedHeight, call, async (node, own) => {
      const { height, hash } = await this.newestBlock(node, own);
      return { head: height, headHash: hash };
    });
  }

  async read(request: RangeRequest, call: Call): Promise<RangePage> {
    try {
      return await readAroundGaps(this.pool, request, call, (node, _, own) => this.page(node, request, own));
    } catch (error) {
      if (error instanceof PrunedError && request.from < error.oldestHeight)
        return this.gapPage(request, error, call);
      throw error;
    }
  }

  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<BlockRef[]> {
    return this.pool.use(call, async (node, own) => {
      // Transfers are reverted on this answer, so make sure that the URL still leads to the right network.
      await node.checkNetwork(own);
      return node.blocksAt(heights, anchor, own);
    });
  }

  assertReplaced(block: BlockRef, call: Call): Promise<void> {
    return this.pool.checkReorg(call, (node, own) => node.hasBlock(block, own));
  }

  private async page(node: N, request: RangeRequest, call: Call): Promise<RangePage> {
    const blocks = await this.firstBlocks(node, request, call);
    const last = blocks.at(-1) as Block;
    return {
      from: request.from,
      to: last.height,
      toHash: last.hash,
      blocks: blocks.map(({ height, hash }) => ({ height, hash })),
      ...(await this.decode(blocks, request, node, call)),
    };
  }

  /** For blocks that every endpoint has pruned. */
  private async gapPage(request: RangeRequest, pruned: PrunedError, call: Call): Promise<RangePage> {
    const { from, assets, anchor } = request;
    const to = Math.min(request.to, pruned.oldestHeight - 1);
    const end = await this.prunedBlock(to, pruned.oldestHeight, anchor, call);
    const reason = `${pruned.message} Add an endpoint that has not pruned them.`;
    const gaps = assets.map(({ id }) => ({ fromBlock: from, toBlock: to, assetId: id, reason }));
    return { from, to, toHash: end?.hash ?? null, blocks: end ? [end] : [], entries: [], gaps };
  }
}
