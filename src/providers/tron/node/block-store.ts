import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { BlockRef } from '../../../domain';
import { type Call, withProviderTimeout } from '../../call';
import { InconsistentError, parseAnswer, type ProviderError } from '../../provider-error';
import { HoleError } from '../../reading/holes';
import { mapConcurrently } from '../../reading/map-concurrently';
import { BlockCache } from '../../whole-blocks/block-cache';
import { firstWhere, type Headers } from './headers';
import { type Block, NoReceiptsError, withReceipts } from './receipts';
import type { TronApi, View } from './tron-api';
import { type BareBlock, type Header, parseBareBlock } from './wire';

/** Final blocks are read at most two minutes late, so this covers all that wait to be confirmed. */
const MAX_KEPT = 96;
const RECEIPTS_AT_ONCE = 5;
/** A node is waited for until a block has been solid for this many more, which is a minute. */
const RECEIPTS_OVERDUE_BLOCKS = 20;

const rangeSchema = z.object({ block: z.array(z.unknown()).default([]) });

export class BlockStore {
  readonly kept = new BlockCache<Block>({ maxBlocks: MAX_KEPT });
  private newestBare: BareBlock | undefined;

  constructor(
    private readonly api: TronApi,
    private readonly headers: Headers,
  ) {}

  /** Brings the block's transactions along, which saves a call when that block is read next. */
  async newest(call: Call): Promise<Header> {
    return (this.newestBare = parseBareBlock(
      await this.api.ask('wallet', 'getblock', { detail: true }, call),
    ));
  }

  /** The first blocks of the range, at least one, each built on the one before. `tipHash` is that of its last, if it was just read. */
  async bare(from: number, to: number, call: Call, tipHash?: string | null): Promise<BareBlock[]> {
    const { newestBare } = this;
    return newestBare?.height === from && newestBare.hash === tipHash
      ? [newestBare]
      : this.range(from, to, call);
  }

  /** Those of the blocks that have receipts, up to the first that has none. */
  async completed(blocks: BareBlock[], call: Call, mayRemember = false): Promise<Block[]> {
    const all = await this.eachWithReceipts(blocks, call, mayRemember);
    const [first] = all;
    if (first instanceof NoReceiptsError) throw await this.whyNoReceipts(blocks[0] as BareBlock, first, call);
    const end = all.findIndex((each) => each instanceof NoReceiptsError);
    return (end < 0 ? all : all.slice(0, end)) as Block[];
  }

  eachWithReceipts(
    blocks: BareBlock[],
    call: Call,
    mayRemember = false,
  ): Promise<(Block | NoReceiptsError)[]> {
    return mapConcurrently(
      blocks,
      RECEIPTS_AT_ONCE,
      async (block) => (mayRemember && this.kept.peek(block)) || withReceipts(this.api, block, call),
    );
  }

  /** Uses no remembered answer. */
  async fetch(ref: BlockRef, call: Call): Promise<Block> {
    return (await this.completed([await this.bareAt(ref, call)], call))[0] as Block;
  }

  /**
   * A kept block that is solid by now, with what shows the movements of these transactions fetched anew: the bodies for
   * TRX that a transaction itself sends, and the receipts for what code does. That is mostly one call.
   */
  async refetched(kept: Block, ids: Set<string>, call: Call): Promise<Block> {
    const asked = kept.transactions.filter(({ id }) => ids.has(id));
    const needsBodies =
      asked.length < ids.size ||
      asked.some(({ moves }) => moves.some(({ contract, isInternal }) => contract === null && !isInternal));
    const bare = needsBodies ? await this.bareAt(kept, call, 'walletsolidity') : kept;
    if (asked.every(({ called }) => called === null) && isDeepStrictEqual(bare.bodies, kept.bodies))
      return kept;
    const block = await withReceipts(this.api, bare, call, 'walletsolidity');
    if (block instanceof NoReceiptsError) throw block;
    return block;
  }

  private async bareAt({ height, hash }: BlockRef, call: Call, view?: View): Promise<BareBlock> {
    const [bare] = await this.range(height, height, call, view);
    if (bare?.hash !== hash) throw new InconsistentError("Provider's chain changed while it was read.");
    return bare;
  }

  private async range(from: number, to: number, call: Call, view: View = 'wallet'): Promise<BareBlock[]> {
    const answer = await this.api.ask(
      view,
      'getblockbylimitnext',
      { startNum: from, endNum: to + 1 },
      withProviderTimeout(call),
    );
    // A node counts from the first block that it has, so where it has pruned some, it sends later ones.
    const blocks = parseAnswer(rangeSchema, answer, 'blocks')
      .block.map(parseBareBlock)
      .sort((a, b) => a.height - b.height)
      .filter(({ height }, index) => height === from + index && height <= to);
    if (blocks.length === 0) throw await this.headers.whyMissing(from, call);
    if (blocks.some(({ parentHash }, index) => index > 0 && parentHash !== blocks[index - 1]?.hash))
      throw new InconsistentError("Provider's blocks do not build on each other.");
    return blocks;
  }

  /** Receipts are lost, and not just late, if their block has long been solid and the node has those of its solid block. */
  private async whyNoReceipts(
    { height }: BareBlock,
    error: NoReceiptsError,
    call: Call,
  ): Promise<ProviderError> {
    const hasReceipts = async (at: number): Promise<boolean> => {
      const [block] = await this.eachWithReceipts(await this.range(at, at, call), call);
      return !(block instanceof NoReceiptsError);
    };
    const { height: solid } = await this.headers.newest('walletsolidity', call);
    const isOverdue = height <= solid - RECEIPTS_OVERDUE_BLOCKS;
    if (!isOverdue || !(await hasReceipts(solid)) || (await hasReceipts(height))) return error;

    // Steps that start small find the end of this hole, and not that of a later one.
    let [lacked, step] = [height, 1];
    while (lacked + step < solid && !(await hasReceipts(lacked + step)))
      [lacked, step] = [lacked + step, 2 * step];
    const next = await firstWhere(lacked, Math.min(lacked + step, solid), hasReceipts);
    return new HoleError(next, `Provider lacks the receipts of blocks ${height} to ${next - 1}.`);
  }
}
