import type { Finality } from '../../../domain';
import type { Call } from '../../call';
import { MisconfiguredError, RefusalError } from '../../provider-error';
import type { FinalHeights } from '../../range-reader';
import type { Tip } from '../../range-request';
import type { EvmNode } from './evm-node';

/** A block is settled, which means that every node behind a load balancer should have it, when it is this old or this deep. */
const SETTLED_AFTER_MS = 60_000;
const SETTLED_DEPTH = 256;
/** A block that is refused at this depth becomes a gap. If the node only lagged, a later try fills the gap. */
const LAG_DEPTH = 64;
const FINALIZED_FRESH_MS = 30_000;
const HEAD_FRESH_MS = 1000;

/** What this process has seen of a chain's head and finality, from any endpoint. */
export class HeadTracker {
  private readonly risingHeads: { height: number; at: number }[] = [];
  private settledByAge = -1;
  /** The last head of any endpoint. Unlike the rising heads, it may be unchecked. */
  private fresh = { height: -1, at: 0 };
  private finalized: { height: number | null; at: number } = { height: null, at: 0 };
  private confirmable: { headHash?: string | null; height: number } = { height: 0 };

  constructor(private readonly finality: Finality) {}

  async finalHeights(node: EvmNode, tip: Tip, call: Call): Promise<FinalHeights> {
    const { finality } = this;
    const height =
      typeof finality === 'number'
        ? await this.heightAtDepth(node, tip, finality - 1, call)
        : await this.heightOfTag(node, finality, call);
    if (height === null) {
      throw new MisconfiguredError(
        'unfit',
        `Provider has no ${finality} block. Set finality to a number of confirmations.`,
      );
    }
    if (finality === 'finalized') this.finalized = { height, at: Date.now() };
    return {
      confirmable: Math.max(0, Math.min(height, tip.head)),
      finalized: await this.finalizedHeight(node, call),
    };
  }

  /** Cached for a while. An old value is lower, which only makes us check more blocks. */
  async finalizedHeight(node: EvmNode, call: Call): Promise<number | null> {
    if (Date.now() - this.finalized.at > FINALIZED_FRESH_MS) {
      this.finalized = { height: await this.heightOfTag(node, 'finalized', call), at: Date.now() };
    }
    return this.finalized.height;
  }

  /** As `highest`, but asks the node unless the head has just been read. */
  async highestNow(node: EvmNode, reached: number, call: Call): Promise<number> {
    if (Date.now() - this.fresh.at > HEAD_FRESH_MS)
      this.fresh = { height: (await node.latest(call)).number, at: Date.now() };
    return Math.max(this.fresh.height, this.highest(reached));
  }

  /** Takes only a head that the other endpoints do not contradict. */
  sawHead(height: number): void {
    this.fresh = { height, at: Date.now() };
    // The heads before this one may have been false, and would make every new block pass for settled.
    if (height < this.highest(height) - LAG_DEPTH) {
      this.risingHeads.length = 0;
      this.settledByAge = -1;
    }
    if (height > this.highest(-1)) this.risingHeads.push({ height, at: Date.now() });
    this.forgetOldHeads();
  }

  /** The highest settled block, for which an empty answer is believed. `reached` is any block that is known to exist. */
  settledHeight(reached: number): number {
    this.forgetOldHeads();
    return Math.max(this.settledByAge, this.highest(reached) - SETTLED_DEPTH);
  }

  /** The highest block that is known to exist. */
  highest(reached: number): number {
    return Math.max(reached, this.risingHeads.at(-1)?.height ?? this.settledByAge);
  }

  /** Whether a node that refuses this block may just not have it yet. */
  mayLagAt(height: number, reached: number): boolean {
    return height > Math.max(this.settledHeight(reached), this.highest(reached) - LAG_DEPTH);
  }

  /** The height of the highest block that is at least this deep. The height at that very depth may have none. */
  private async heightAtDepth(
    node: EvmNode,
    { head, headHash }: Tip,
    depth: number,
    call: Call,
  ): Promise<number> {
    if (depth === 0 || depth >= head) return head - depth;
    if (this.confirmable.headHash !== headHash) {
      const { number } = await node.nearest(head - depth, 'below', call);
      this.confirmable = { headHash, height: number };
    }
    return this.confirmable.height;
  }

  private forgetOldHeads(): void {
    while (this.risingHeads[0] && Date.now() - this.risingHeads[0].at >= SETTLED_AFTER_MS) {
      this.settledByAge = this.risingHeads[0].height;
      this.risingHeads.shift();
    }
  }

  private async heightOfTag(node: EvmNode, tag: 'safe' | 'finalized', call: Call): Promise<number | null> {
    try {
      return (await node.tagged(tag, call))?.number ?? null;
    } catch (error) {
      const unknownTag = /not found|not a supported|malformed|invalid|unknown|unsupported/i;
      if (
        error instanceof RefusalError &&
        (error.says(unknownTag) || (error.rpcCode && this.finality !== tag))
      )
        return null;
      throw error;
    }
  }
}
