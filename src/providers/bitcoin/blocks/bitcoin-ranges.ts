import { type BlockRef, heightsBetween, isFollowing, isLastRead } from '../../../domain';
import type { Call } from '../../call';
import { ForkError, InconsistentError } from '../../provider-error';
import type { FinalHeights } from '../../range-reader';
import type { RangeRequest, Tip } from '../../range-request';
import { addressFilterOf } from '../../reading/pooled-reads';
import { BlockReader, type PageContent } from '../../whole-blocks/block-reader';
import type { BitcoinNode } from '../node/bitcoin-node';
import type { Block } from './block';
import { coinAmong, movementsOf } from './entries';

/** With the anchor's two calls, a page's hashes fit in one batch. */
const MAX_BLOCKS = 48;
/** A page ends with the block that brings it this many inputs and outputs. A full block has twice as many. */
const ENOUGH_COINS = 10_000;

export class BitcoinRanges extends BlockReader<BitcoinNode, Block> {
  /** No block is ever irreversible. */
  finalHeights({ head }: Tip): Promise<FinalHeights> {
    return Promise.resolve({
      confirmable: Math.max(0, this.pool.preferred.finalHeightAt(head)),
      finalized: null,
    });
  }

  protected newestBlock(node: BitcoinNode, call: Call): Promise<BlockRef> {
    return node.head(call);
  }

  protected async firstBlocks(node: BitcoinNode, request: RangeRequest, call: Call): Promise<Block[]> {
    const { from, to, anchor } = request;
    const heights = heightsBetween(from, Math.min(to, from + MAX_BLOCKS - 1));
    const blocks = await fetchBlocks(node, await node.blocksAt(heights, anchor, call), request, call);
    const last = blocks.at(-1) as Block;

    // A node still serves blocks that have left its chain, so ask whether these did while they were read.
    const [end] = await node.blocksAt([last.height], anchor, call);
    if (end?.hash !== last.hash) throw chainMoved();
    return blocks;
  }

  protected decode(blocks: Block[], request: RangeRequest): PageContent {
    const scope = { asset: coinAmong(request.assets), isWanted: addressFilterOf(request) };
    const movements = blocks.flatMap((block) =>
      block.transactions.map((each) => movementsOf(each, block, scope)),
    );
    return {
      entries: movements.flatMap(({ entries }) => entries),
      postings: isLastRead(request.purpose) ? movements.flatMap(({ postings }) => postings) : undefined,
    };
  }

  /** A node keeps the hashes of pruned blocks. */
  protected async prunedBlock(
    height: number,
    _oldestKept: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BlockRef | undefined> {
    return (await this.pool.use(call, (node, own) => node.blocksAt([height], anchor, own)))[0];
  }
}

/** One at a time, since each may be 10 MB. Each must build on the one before. */
async function fetchBlocks(
  node: BitcoinNode,
  wanted: BlockRef[],
  { anchor, purpose }: RangeRequest,
  call: Call,
): Promise<Block[]> {
  // Only the follower may use a kept block. Anyone else who reads a block again wants to check the first answer.
  const mayRemember = isFollowing(purpose);
  const blocks: Block[] = [];
  let coinCount = 0;
  for (const ref of wanted) {
    const block = await (mayRemember ? node.blocks.get(ref, call) : node.blocks.fetch(ref, call));
    if (anchor?.height === ref.height - 1 && block.parentHash !== anchor.hash)
      throw new ForkError(anchor.height);
    const previous = blocks.at(-1);
    if (previous && block.parentHash !== previous.hash) throw chainMoved();

    blocks.push(block);
    coinCount += block.coinCount;
    if (coinCount >= ENOUGH_COINS) break;
  }
  return blocks;
}

function chainMoved(): InconsistentError {
  return new InconsistentError("Provider's chain changed while it was read.");
}
