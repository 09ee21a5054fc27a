import type { BlockRef, CanonicalBlock } from '../../../domain';
import type { Call } from '../../call';
import type { FinalHeights, ForkReader, RangeReader } from '../../range-reader';
import type { RangePage, RangeRequest, Tip } from '../../range-request';
import { mapConcurrently } from '../../reading/map-concurrently';
import { InconsistentError, PrunedError } from '../../provider-error';
import type { EndpointPool } from '../../transport/pool/endpoint-pool';
import { prunedGaps, readFrom, readTip } from '../../reading/whole-blocks';
import type { TronNode } from '../node/tron-node';
import { BLOCKS_IN_A_PAGE, readPage } from './page-read';

/** Asking for the solidified block at every poll would add a third to the calls, and confirm a few seconds sooner. */
const POLLS_FOR_ONE_SOLID_BLOCK = 2;
const HEADERS_AT_ONCE = 4;

/** Reads whole blocks with their receipts, since a node keeps no index of addresses or logs. */
export class TronRanges implements RangeReader, ForkReader {
  readonly filtersAtHead = true;

  constructor(private readonly pool: EndpointPool<TronNode>) {}

  tip(scannedHeight: number | null, call: Call): Promise<Tip> {
    return readTip(this.pool, scannedHeight, call, async (node, own) => {
      const { height, hash } = await node.blocks.newest(own);
      return { head: height, headHash: hash };
    });
  }

  finalHeights({ head, headHash }: Tip, call: Call): Promise<FinalHeights> {
    return this.pool.use(call, async (node, own) => {
      const solid = await node.solid(own, POLLS_FOR_ONE_SOLID_BLOCK * node.chain.pollIntervalMs);
      if (!(await areOnOneChain(node, { height: head, hash: String(headHash) }, solid, own)))
        throw new InconsistentError("Provider's head is on another fork than its solidified block.");
      const height = Math.min(solid.height, head);
      return { confirmable: height, finalized: height };
    });
  }

  async read(request: RangeRequest, call: Call): Promise<RangePage> {
    try {
      return await readFrom(this.pool, request, call, readPage);
    } catch (error) {
      if (error instanceof PrunedError && request.from < error.oldestHeight)
        return this.gapPage(request, error, call);
      throw error;
    }
  }

  blocksAt(heights: number[], anchor: BlockRef, call: Call): Promise<CanonicalBlock[]> {
    return this.pool.use(call, async (node, own) => {
      // Transfers are reverted on this answer, so make sure that the URL still leads to the right network.
      await node.checkNetwork(own);
      await node.headers.assertHasBlock(anchor, own);
      const headers = await mapConcurrently(heights, HEADERS_AT_ONCE, (height) =>
        node.headers.at(height, own),
      );
      await node.headers.assertHasBlock(anchor, own);
      return headers.map(({ height, hash }) => ({ height, hash }));
    });
  }

  assertReplaced(block: BlockRef, call: Call): Promise<void> {
    return this.pool.checkReorg(call, (node, own) => node.headers.hasBlock(block, own));
  }

  pageSize(): number {
    return BLOCKS_IN_A_PAGE;
  }

  readsWholeBlocks(): boolean {
    return true;
  }

  /** For blocks that every endpoint has pruned. The oldest that is kept tells the hash of the last of them. */
  private async gapPage(request: RangeRequest, pruned: PrunedError, call: Call): Promise<RangePage> {
    const { from, assets, anchor } = request;
    const oldest = await this.pool.use(call, (node, own) => node.headers.at(pruned.oldestHeight, own));
    const to = Math.min(request.to, oldest.height - 1);
    const end = [{ height: oldest.height - 1, hash: oldest.parentHash }, anchor].find(
      (block) => block?.height === to,
    );
    const gaps = prunedGaps(assets, { fromBlock: from, toBlock: to }, pruned);
    return { from, to, toHash: end?.hash ?? null, blocks: end ? [end] : [], entries: [], gaps };
  }
}

/** The two come from different views of a node, and behind a load balancer from different nodes. */
async function areOnOneChain(node: TronNode, head: BlockRef, solid: BlockRef, call: Call): Promise<boolean> {
  if (solid.height >= head.height)
    return (await node.headers.find(head.height, call, 'walletsolidity'))?.hash === head.hash;
  const [kept] = node.blocks.keptUpTo(head, solid.height) ?? [];
  return kept ? kept.hash === solid.hash : node.headers.hasBlock(solid, call);
}
