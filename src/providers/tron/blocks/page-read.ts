import type { BlockRef } from '../../../domain';
import type { Call } from '../../call';
import type { RangePage, RangeRequest } from '../../range-request';
import { ForkError } from '../../provider-error';
import { addressFilterOf } from '../../reading/whole-blocks';
import type { Block } from '../node/block-store';
import type { TronNode } from '../node/tron-node';
import type { Header } from '../node/wire';
import { Movements } from './movements';

/** Blocks hold up to 2 MB each, and three times that as JSON. */
export const BLOCKS_IN_A_PAGE = 10;

/** Reads the first part of a range from one node. */
export async function readPage(node: TronNode, request: RangeRequest, call: Call): Promise<RangePage> {
  const { from, assets, lastRead } = request;
  await node.checkAssets(assets, call);
  const to = Math.min(request.to, from + BLOCKS_IN_A_PAGE - 1);
  const blocks = keptFinalBlocks(node, request, to) ?? (await fetchBlocks(node, request, to, call));

  const withInternal = node.chain.traces && assets.some(({ native }) => native);
  if (withInternal)
    for (const block of blocks) node.internal.assertNoneLacking(block.transactions, block.height);
  const movements = new Movements(assets, withInternal, addressFilterOf(request));
  const all = blocks.flatMap((block) => block.transactions.map((transaction) => ({ transaction, block })));
  const last = blocks.at(-1) as Block;
  return {
    from,
    to: last.height,
    toHash: last.hash,
    blocks: blocks.map(({ height, hash }) => ({ height, hash })),
    entries: all.flatMap(({ transaction, block }) => movements.entries(transaction, block)),
    postings: lastRead
      ? all.flatMap(({ transaction, block }) => movements.fees(transaction, block))
      : undefined,
    gaps: lastRead ? blocks.flatMap((block) => movements.gaps(block.transactions, block)) : undefined,
    nextSize: BLOCKS_IN_A_PAGE,
  };
}

/**
 * The follower's second read takes no call, if the blocks that the node sent at the head lead up to both its solidified
 * block and the anchor. Anyone else who reads a block again wants to check the first answer, and so fetches it.
 */
function keptFinalBlocks(node: TronNode, request: RangeRequest, to: number): Block[] | undefined {
  const { from, anchor, decoded, rereadAt } = request;
  const solid = node.lastSolid;
  if (!decoded || rereadAt !== undefined || !anchor || !solid || to > solid.height) return undefined;
  const [lower, higher] = anchor.height < solid.height ? [anchor, solid] : [solid, anchor];
  const blocks = node.blocks.keptUpTo(higher, from);
  return blocks && hashAt(blocks, lower.height) === lower.hash ? blocks.slice(0, to - from + 1) : undefined;
}

async function fetchBlocks(node: TronNode, request: RangeRequest, to: number, call: Call): Promise<Block[]> {
  const { from, anchor, tip, decoded } = request;
  const bare = await node.blocks.bare(from, to, call, tip?.headHash);
  if (anchor) await assertAnchored(node, bare, anchor, call);
  // After a slow poll, the follower meets blocks again that it has read ahead.
  const blocks = await node.blocks.withReceipts(bare, call, decoded !== undefined && !request.lastRead);
  if (decoded) node.blocks.keep(blocks);
  return blocks;
}

async function assertAnchored(node: TronNode, blocks: Header[], anchor: BlockRef, call: Call): Promise<void> {
  const hash = hashAt(blocks, anchor.height);
  if (hash === undefined) await node.headers.assertHasBlock(anchor, call);
  else if (hash !== anchor.hash) throw new ForkError(anchor.height);
}

/** Blocks in a row also tell the hash of the one before the first. */
function hashAt(blocks: Header[], height: number): string | undefined {
  const [first] = blocks;
  return first?.height === height + 1
    ? first.parentHash
    : blocks.find((block) => block.height === height)?.hash;
}
