import { type BlockRef, heightsBetween } from '../../../domain';
import type { Call } from '../../call';
import type { RangePage, RangeRequest } from '../../range-request';
import { ForkError, InconsistentError } from '../../provider-error';
import { addressFilterOf } from '../../reading/whole-blocks';
import type { BitcoinNode } from '../node/bitcoin-node';
import type { Block } from './block';
import { coinAmong, movementsOf } from './entries';

/** With the anchor's two calls, a page's hashes fit in one batch. */
const MAX_BLOCKS = 48;
/** A page ends with the block that brings it this many inputs and outputs. A full block has twice as many. */
const ENOUGH_COINS = 10_000;

/** Reads the first part of a range from one node. */
export async function readPage(node: BitcoinNode, request: RangeRequest, call: Call): Promise<RangePage> {
  const { from, to, anchor } = request;
  const heights = heightsBetween(from, Math.min(to, from + MAX_BLOCKS - 1));
  const blocks = await fetchBlocks(node, await node.blocksAt(heights, anchor, call), request, call);
  const last = blocks.at(-1) as Block;

  // A node still serves blocks that have left its chain, so ask whether these did while they were read.
  const [end] = await node.blocksAt([last.height], anchor, call);
  if (end?.hash !== last.hash) throw chainMoved();

  const scope = { asset: coinAmong(request.assets), isWanted: addressFilterOf(request) };
  const movements = blocks.flatMap((block) =>
    block.transactions.map((each) => movementsOf(each, block, scope)),
  );
  return {
    from,
    to: last.height,
    toHash: last.hash,
    blocks: blocks.map(({ height, hash }) => ({ height, hash })),
    entries: movements.flatMap(({ entries }) => entries),
    postings: request.lastRead ? movements.flatMap(({ postings }) => postings) : undefined,
  };
}

/** One at a time, since each may be 10 MB. Each must build on the one before. */
async function fetchBlocks(
  node: BitcoinNode,
  wanted: BlockRef[],
  { anchor, decoded, rereadAt }: RangeRequest,
  call: Call,
): Promise<Block[]> {
  // Only the follower may use a kept block. Anyone else who reads a block again wants to check the first answer.
  const mayRemember = decoded !== undefined && rereadAt === undefined;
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
