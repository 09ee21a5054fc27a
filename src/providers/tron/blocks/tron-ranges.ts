import { type BlockRef, isFollowing, isLastRead, type Posting } from '../../../domain';
import type { Call } from '../../call';
import { ForkError, InconsistentError } from '../../provider-error';
import type { FinalHeights } from '../../range-reader';
import type { PageGap, RangeRequest, Tip } from '../../range-request';
import { addressFilterOf } from '../../reading/pooled-reads';
import { BlockReader, type PageContent } from '../../whole-blocks/block-reader';
import type { Block } from '../node/receipts';
import type { TronNode } from '../node/tron-node';
import type { Header } from '../node/wire';
import { Movements } from './movements';

/** Blocks have up to 2 MB each, and three times that as JSON. */
const BLOCKS_IN_A_PAGE = 10;
/** Asking for the solidified block at every poll would add a call for each block, and confirm a few seconds sooner. */
const POLLS_FOR_ONE_SOLID_BLOCK = 3;

export class TronRanges extends BlockReader<TronNode, Block> {
  finalHeights({ head, headHash }: Tip, call: Call): Promise<FinalHeights> {
    return this.pool.use(call, async (node, own) => {
      const solid = await node.solid(own, POLLS_FOR_ONE_SOLID_BLOCK * node.chain.pollIntervalMs);
      if (!(await areOnOneChain(node, { height: head, hash: String(headHash) }, solid, own)))
        throw new InconsistentError("Provider's head is on another fork than its solidified block.");
      const height = Math.min(solid.height, head);
      return { confirmable: height, finalized: height };
    });
  }

  pageSize(): number {
    return BLOCKS_IN_A_PAGE;
  }

  protected newestBlock(node: TronNode, call: Call): Promise<BlockRef> {
    return node.blocks.newest(call);
  }

  protected async firstBlocks(node: TronNode, request: RangeRequest, call: Call): Promise<Block[]> {
    await node.checkAssets(request.assets, call);
    const to = Math.min(request.to, request.from + BLOCKS_IN_A_PAGE - 1);
    const kept = keptFinalBlocks(node, request, to);
    if (!kept) return fetchBlocks(node, request, to, call);
    // The endpoint of the first read stands in when the others fail. If a reorg made them fail, they must get another try.
    const { purpose, anchor } = request;
    if (purpose.kind === 'confirming' && purpose.firstReadBy !== undefined && anchor)
      await node.assertHasBlock(anchor, call);
    return kept;
  }

  protected async decode(
    blocks: Block[],
    request: RangeRequest,
    node: TronNode,
    call: Call,
  ): Promise<PageContent> {
    const { assets, purpose } = request;
    const tracedCoin = node.chain.traces ? assets.find(({ native }) => native) : undefined;
    const movements = new Movements(assets, tracedCoin !== undefined, addressFilterOf(request));
    const all = blocks.flatMap((block) => block.transactions.map((transaction) => ({ transaction, block })));
    const entries = all.flatMap(({ transaction, block }) => movements.entries(transaction, block));
    if (!isLastRead(purpose)) return { entries, nextSize: BLOCKS_IN_A_PAGE };

    const postings: Posting[] = all.flatMap(({ transaction, block }) => movements.fees(transaction, block));
    const tradesTrx = (id: number): Promise<boolean> => node.exchanges.tradesTrx(id, call);
    for (const { transaction, block } of all.filter((each) => each.transaction.changes.length > 0))
      postings.push(...(await movements.protocolChanges(transaction, block, tradesTrx)));
    const gaps = blocks.flatMap((block) => movements.gaps(block.transactions, block));
    if (tracedCoin)
      for (const block of await node.internal.doubtfulAmong(blocks, call))
        gaps.push(untracedGap(block, tracedCoin.id));
    return { entries, postings, gaps, nextSize: BLOCKS_IN_A_PAGE };
  }

  /** The oldest block that is kept tells the hash of the last that is not. A block that lacks only its receipts tells its own. */
  protected async prunedBlock(
    height: number,
    oldestKept: number,
    anchor: BlockRef | null,
    call: Call,
  ): Promise<BlockRef | undefined> {
    const hash = await this.pool.use(call, async ({ headers }, own) =>
      height === oldestKept - 1
        ? (await headers.at(oldestKept, own)).parentHash
        : (await headers.find(height, own))?.hash,
    );
    if (hash !== undefined) return { height, hash };
    return anchor?.height === height ? anchor : undefined;
  }
}

function untracedGap({ height }: Block, assetId: number): PageGap {
  const reason =
    'Provider may lack the TRX that contracts sent. Add an endpoint that had vm.saveInternalTx = true by then. If this one had, set tracedTransaction to an earlier transaction.';
  return { fromBlock: height, toBlock: height, assetId, reason };
}

/** The head and the solidified block come from different views of a node, and behind a load balancer from different nodes. */
async function areOnOneChain(node: TronNode, head: BlockRef, solid: BlockRef, call: Call): Promise<boolean> {
  if (solid.height >= head.height)
    return (await node.headers.find(head.height, call, 'walletsolidity'))?.hash === head.hash;
  const [kept] = node.blocks.kept.upTo(head, solid.height) ?? [];
  return kept ? kept.hash === solid.hash : node.hasBlock(solid, call);
}

/**
 * The follower's second read takes no call, if the blocks that the node sent at the head lead up to both its solidified
 * block and the anchor. Anyone else who reads a block again wants to check the first answer, and so fetches it.
 */
function keptFinalBlocks(node: TronNode, request: RangeRequest, to: number): Block[] | undefined {
  const { from, anchor, purpose } = request;
  const solid = node.lastSolid;
  if (!isFollowing(purpose) || !anchor || !solid || to > solid.height) return undefined;
  const [lower, higher] = anchor.height < solid.height ? [anchor, solid] : [solid, anchor];
  const blocks = node.blocks.kept.upTo(higher, from);
  return blocks && hashAt(blocks, lower.height) === lower.hash ? blocks.slice(0, to - from + 1) : undefined;
}

async function fetchBlocks(node: TronNode, request: RangeRequest, to: number, call: Call): Promise<Block[]> {
  const { from, anchor, tip, purpose } = request;
  const bare = await node.blocks.bare(from, to, call, tip?.headHash);
  if (anchor) await assertAnchored(node, bare, anchor, call);
  // After a slow poll, the follower meets blocks again that it has read ahead.
  const blocks = await node.blocks.completed(bare, call, purpose.kind === 'head');
  if (isFollowing(purpose)) for (const block of blocks) node.blocks.kept.add(block);
  return blocks;
}

async function assertAnchored(node: TronNode, blocks: Header[], anchor: BlockRef, call: Call): Promise<void> {
  const hash = hashAt(blocks, anchor.height);
  if (hash === undefined) await node.assertHasBlock(anchor, call);
  else if (hash !== anchor.hash) throw new ForkError(anchor.height);
}

/** Blocks in a row also tell the hash of the one before the first. */
function hashAt(blocks: Header[], height: number): string | undefined {
  const [first] = blocks;
  return first?.height === height + 1
    ? first.parentHash
    : blocks.find((block) => block.height === height)?.hash;
}
