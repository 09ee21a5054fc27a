import { setImmediate } from 'node:timers/promises';
import type { BlockRef } from '../../../domain';
import { type Call, withProviderTimeout } from '../../call';
import {
  InconsistentError,
  MisconfiguredError,
  parseAnswer,
  ProviderError,
  PrunedError,
  RefusalError,
} from '../../provider-error';
import type { JsonRpc } from '../../transport/json-rpc';
import { BlockCache } from '../../whole-blocks/block-cache';
import type { Block } from '../blocks/block';
import type { Network } from '../networks';
import { CODES, isRefusal } from './error-codes';
import { listedBlockSchema, parseBlock } from './wire';

/** About nine full blocks, which covers those that wait for the usual finality. */
const CACHE = { maxBlocks: 500, large: { maxSize: 200_000, sizeOf: ({ coinCount }: Block) => coinCount } };
/** How many of the newest blocks are searched for one that spends something. */
const BLOCKS_TO_SHOW_INPUTS = 6;

export class BlockStore {
  readonly kept = new BlockCache<Block>(CACHE);
  /** Whether the last block that spent something said whose coins those were. */
  private showsInputs = false;

  constructor(
    private readonly rpc: JsonRpc,
    private readonly network: Network,
    private readonly oldestKept: (call: Call) => Promise<number>,
  ) {}

  async get(block: BlockRef, call: Call): Promise<Block> {
    return this.kept.get(block) ?? this.fetch(block, call);
  }

  /** Uses no remembered answer. Throws `PrunedError` if the node has dropped the block. */
  async fetch(wanted: BlockRef, call: Call): Promise<Block> {
    const answer = await this.ask(wanted, 3, call);
    // Parsing and checking a full block each take long enough to keep requests waiting.
    await setImmediate();
    const block = await this.parse(answer, wanted, call);
    assertIsBlock(block, wanted);
    this.kept.add(block);
    return block;
  }

  async listTransactions(
    wanted: BlockRef,
    call: Call,
  ): Promise<{ parentHash: string | null; txids: string[] }> {
    const listed = parseAnswer(listedBlockSchema, await this.ask(wanted, 1, call), 'block');
    assertIsBlock(listed, wanted);
    return { parentHash: listed.previousblockhash ?? null, txids: listed.tx };
  }

  /** Refuses a node that is too old at once, and not at the first block that spends something. */
  async assertShowsInputs(tip: BlockRef & { oldestKept: number }, call: Call): Promise<void> {
    const lowest = Math.max(tip.oldestKept, tip.height - BLOCKS_TO_SHOW_INPUTS + 1);
    let hash: string | null = tip.hash;
    for (let { height } = tip; hash !== null && height >= lowest && !this.showsInputs; height--)
      ({ parentHash: hash } = await this.fetch({ height, hash }, call));
  }

  private async ask({ height, hash }: BlockRef, verbosity: number, call: Call): Promise<unknown> {
    const [answer] = await this.rpc.callEach(
      [{ method: 'getblock', params: [hash, verbosity] }],
      withProviderTimeout(call),
    );
    if (!(answer instanceof RefusalError)) return answer;

    if (isRefusal(answer, CODES.notFound)) throw new InconsistentError(`Provider lacks block ${height}.`);
    // A `PrunedError` makes callers record a gap, and this code has other causes too, so check what the node keeps.
    const oldest = isRefusal(answer, CODES.miscellaneous) ? await this.oldestKept(call) : 0;
    throw height < oldest ? new PrunedError(oldest) : answer;
  }

  private async parse(answer: unknown, { height }: BlockRef, call: Call): Promise<Block> {
    try {
      const block = parseBlock(answer, this.network);
      this.showsInputs ||= block.transactions.length > 1;
      return block;
    } catch (error) {
      if (!(error instanceof MisconfiguredError)) throw error;
      // A pruned block that the node has fetched again comes without what it spent. The node itself is fit.
      const oldest = await this.oldestKept(call);
      if (height < oldest) throw new PrunedError(oldest);
      this.showsInputs = false;
      throw error;
    }
  }
}

function assertIsBlock(sent: BlockRef, { height, hash }: BlockRef): void {
  if (sent.hash !== hash || sent.height !== height)
    throw new ProviderError('bad_data', `Provider sent another block when it was asked for block ${height}.`);
}
