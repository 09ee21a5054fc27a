import { z } from 'zod';
import type { BlockRef } from '../../../domain';
import { type Call, withProviderTimeout } from '../../call';
import { InconsistentError, parseAnswer } from '../../provider-error';
import { mapConcurrently } from '../../reading/map-concurrently';
import { BlockCache } from '../../whole-blocks/block-cache';
import { decodeTransaction, type Transaction } from '../blocks/transaction';
import type { Headers } from './headers';
import type { TronApi } from './tron-api';
import { type BareBlock, type Header, parseBareBlock, receiptSchema } from './wire';

export interface Block extends Header {
  transactions: Transaction[];
}

/** Final blocks are read at most two minutes late, so this covers all that wait to be confirmed. */
const MAX_KEPT = 96;
const RECEIPTS_AT_ONCE = 5;

const rangeSchema = z.object({ block: z.array(z.unknown()).default([]) });
const receiptsSchema = z.array(receiptSchema);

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
    if (newestBare?.height === from && newestBare.hash === tipHash) return [newestBare];

    const answer = await this.api.ask(
      'wallet',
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

  withReceipts(blocks: BareBlock[], call: Call, mayRemember = false): Promise<Block[]> {
    return mapConcurrently(
      blocks,
      RECEIPTS_AT_ONCE,
      async (block) => (mayRemember && this.kept.peek(block)) || this.complete(block, call),
    );
  }

  /** Uses no remembered answer. */
  async fetch({ height, hash }: BlockRef, call: Call): Promise<Block> {
    const [bare] = await this.bare(height, height, call);
    if (bare?.hash !== hash) throw new InconsistentError("Provider's chain changed while it was read.");
    return this.complete(bare, call);
  }

  /** Receipts name no block, and an empty list may mean that the node lacks them. So they must match it one by one. */
  private async complete({ bodies, ...header }: BareBlock, call: Call): Promise<Block> {
    if (bodies.length === 0) return { ...header, transactions: [] };
    const { height, timeMs } = header;
    const answer = await this.api.ask(
      'wallet',
      'gettransactioninfobyblocknum',
      { num: height },
      withProviderTimeout(call),
    );
    const receipts = Array.isArray(answer) ? parseAnswer(receiptsSchema, answer, 'receipts') : [];
    if (receipts.length === 0) {
      throw new InconsistentError(
        `Provider lacks the receipts of block ${height}. A node has none from before its snapshot, or without transHistory.switch = "on". If that lasts, add an endpoint that has them.`,
      );
    }

    const byId = new Map(receipts.map((receipt) => [receipt.id, receipt]));
    const transactions = bodies.map((body) => {
      const receipt = byId.get(body.txID);
      byId.delete(body.txID);
      const isMatch = receipt?.blockNumber === height && receipt.blockTimeStamp === timeMs;
      if (!isMatch || receipts.length !== bodies.length)
        throw new InconsistentError(`Provider's receipts do not match its block ${height}.`);
      return decodeTransaction(body, receipt);
    });
    return { ...header, transactions };
  }
}
