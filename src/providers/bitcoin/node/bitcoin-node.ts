import { z } from 'zod';
import type { BlockRef } from '../../../domain';
import type { TimedBlock } from '../../balance-reader';
import type { Call } from '../../call';
import {
  BehindError,
  ForkError,
  MisconfiguredError,
  parseAnswer,
  ProviderError,
  RefusalError,
} from '../../provider-error';
import type { JsonRpc } from '../../transport/json-rpc';
import type { Head } from '../../transport/pool/head-check';
import type { BlockNode } from '../../whole-blocks/block-reader';
import type { BitcoinChain } from '../bitcoin-settings';
import { type Network, NETWORKS } from '../networks';
import { Outlines } from '../transactions/outlines';
import { BlockStore } from './block-store';
import { CODES, isRefusal } from './error-codes';
import { hashSchema, headerSchema, heightSchema } from './wire';

export interface NodeTip extends Head, BlockRef {
  /** The lowest block that the node has not pruned. */
  oldestKept: number;
}

const infoSchema = z.object({
  blocks: heightSchema,
  bestblockhash: hashSchema,
  initialblockdownload: z.boolean().nullish(),
  time: z.int().nullish(),
  pruneheight: heightSchema.nullish(),
});

export class BitcoinNode implements BlockNode {
  readonly network: Network;
  readonly blocks: BlockStore;
  readonly outlines: Outlines;

  constructor(
    readonly rpc: JsonRpc,
    readonly chain: BitcoinChain,
  ) {
    this.network = NETWORKS[chain.network];
    this.blocks = new BlockStore(rpc, this.network, async (call) => (await this.head(call)).oldestKept);
    this.outlines = new Outlines(this.blocks);
  }

  async verify(call: Call): Promise<void> {
    await this.blocks.assertShowsInputs(await this.checkNetwork(call), call);
  }

  async ping(call: Call): Promise<number> {
    return (await this.checkNetwork(call)).height;
  }

  tryBatch(calls: number, call: Call): Promise<number> {
    return this.rpc.tryBatch({ method: 'getblockhash', params: [0] }, calls, call);
  }

  /** The node's head, once the node has shown that it is on the configured network. */
  async checkNetwork(call: Call): Promise<NodeTip> {
    const { genesisHash, checkpoint } = this.network;
    await this.assertHasBlock({ height: 0, hash: genesisHash }, call);
    const tip = await this.head(call);
    if (checkpoint && tip.height >= checkpoint.height) await this.assertHasBlock(checkpoint, call);
    return tip;
  }

  async head(call: Call): Promise<NodeTip> {
    const answer = await this.ask('getblockchaininfo', [], call);
    const info = parseAnswer(infoSchema, answer, 'chain info');
    // Until a node has caught up, the chain that it shows may be one that the network has left.
    if (info.initialblockdownload)
      throw new ProviderError('retryable', `Provider is still syncing, and is at block ${info.blocks}.`);

    const oldestKept = info.pruneheight ?? 0;
    return {
      height: info.blocks,
      hash: info.bestblockhash,
      timeMs: info.time ? info.time * 1000 : null,
      // Callers skip what is pruned, so a claim that cannot be true is ignored.
      oldestKept: oldestKept <= info.blocks ? oldestKept : 0,
    };
  }

  /** The highest block that has the chain's finality at this head. */
  finalHeightAt(head: number): number {
    return head - this.chain.finality + 1;
  }

  async blocksAt(heights: number[], anchor: BlockRef | null, call: Call): Promise<BlockRef[]> {
    const asked = anchor ? [anchor.height, ...heights, anchor.height] : heights;
    const answers = await this.rpc.callEach(
      asked.map((height) => ({ method: 'getblockhash', params: [height] })),
      call,
    );
    const blocks: BlockRef[] = [];
    for (const [index, height] of asked.entries()) {
      const answer = answers[index];
      if (isRefusal(answer, CODES.invalidParameter))
        throw new BehindError((await this.head(call)).height, height);
      const hash = parseAnswer(hashSchema, resultOf(answer), 'block hash');
      if (height === anchor?.height && hash !== anchor.hash) throw new ForkError(height);
      blocks.push({ height, hash });
    }
    return anchor ? blocks.slice(1, -1) : blocks;
  }

  async blockAt(height: number, call: Call): Promise<BlockRef> {
    const [block] = await this.blocksAt([height], null, call);
    return block as BlockRef;
  }

  /** A node keeps the headers of pruned blocks, and of those that have left its chain. */
  async header(hash: string, call: Call): Promise<TimedBlock> {
    const { height, time } = parseAnswer(
      headerSchema,
      await this.ask('getblockheader', [hash], call),
      'header',
    );
    return { height, hash, timeMs: time * 1000 };
  }

  async hasBlock({ height, hash }: BlockRef, call: Call): Promise<boolean> {
    return (await this.blockAt(height, call)).hash === hash;
  }

  private async assertHasBlock({ height, hash }: BlockRef, call: Call): Promise<void> {
    const answer = await this.ask('getblockhash', [height], call);
    if (parseAnswer(hashSchema, answer, 'block hash') === hash) return;
    throw new MisconfiguredError(
      'wrong_network',
      `Provider is on the wrong network: its block ${height} is not that of Bitcoin's ${this.chain.network}.`,
    );
  }

  private async ask(method: string, params: unknown[], call: Call): Promise<unknown> {
    const [answer] = await this.rpc.callEach([{ method, params }], call);
    return resultOf(answer);
  }
}

function resultOf(answer: unknown): unknown {
  if (isRefusal(answer, CODES.startingUp)) throw new ProviderError('retryable', 'Provider is starting up.');
  if (answer instanceof RefusalError) throw answer;
  return answer;
}
