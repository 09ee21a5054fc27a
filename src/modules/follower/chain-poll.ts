import {
  type BlockRef,
  type CanonicalBlock,
  type Cursor,
  cursorsOf,
  enabledAssets,
  toBlockRef,
} from '../../domain';
import {
  type Call,
  InconsistentError,
  PrunedError,
  type RangePage,
  type RangeReader,
  readAhead,
} from '../../providers';
import type { Ledger } from '../ledger';
import { type FollowerCommits, KEPT_DEPTH, type Poll } from './follower-commits';

const DENSE_DEPTHS = 17;
/**
 * The hashes kept at a start, as depths below it. They are dense near the top, because a deep reorg lowers
 * `fromBlock` to the highest kept hash that is still on the chain, and that should be close to the true fork.
 */
const FIRST_DEPTHS = [...Array(DENSE_DEPTHS).keys(), 24, 32, 48, 64, 96, 128, KEPT_DEPTH];
const HASHES_AT_ONCE = 32;

/** `again` means that the cursors were set anew, and the chain should be polled again at once. */
export type PollOutcome = 'done' | 'again';

/** Brings one chain's cursors up to one tip. */
export class ChainPoll {
  private scanned: Cursor;
  private readonly confirmed: Cursor;
  /** Null on a chain that cannot fork, where no hashes are compared. */
  private readonly head: BlockRef | null;

  constructor(
    private readonly poll: Poll,
    private readonly reader: RangeReader,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,
    private readonly call: Call,
    private readonly draining: AbortSignal,
  ) {
    const { chain, tip } = poll;
    ({ scanned: this.scanned, confirmed: this.confirmed } = cursorsOf(chain));
    this.head = chain.config.traits.canFork ? toBlockRef({ height: tip.head, hash: tip.headHash }) : null;
  }

  async run(): Promise<PollOutcome> {
    const { scanned, head } = this;
    if (scanned.height < 0 || (head && scanned.hash === null)) return this.start();
    try {
      if (head?.height === scanned.height && head.hash !== scanned.hash)
        throw new InconsistentError('Provider has another head.');
      await this.advance();
      return 'done';
    } catch (error) {
      if (error instanceof PrunedError) await this.commits.skipGap(this.poll, error.oldestHeight);
      else if (!(error instanceof InconsistentError && head && (await this.recoverFromFork(head))))
        throw error;
      return 'again';
    }
  }

  /** A new chain starts at its newest final block, and a resumed one where the operator said. */
  private async start(): Promise<PollOutcome> {
    const height = this.scanned.height < 0 ? this.poll.tip.confirmable : this.scanned.height;
    const blocks = this.head ? await this.firstBlocksToKeep(height, this.head) : [];
    // If that height has no block, the cursor goes to one below, since it needs a hash.
    const [highest] = blocks.toSorted((a, b) => b.height - a.height);
    if (this.head && !highest) throw new InconsistentError(`Provider has no block at or below ${height}.`);
    await this.commits.start(this.poll, highest ?? { height, hash: null }, blocks);
    return 'again';
  }

  /** If all of the first depths fall in a hole, it tries again from lower down. */
  private async firstBlocksToKeep(height: number, head: BlockRef): Promise<BlockRef[]> {
    for (let top = height; top >= 0; top -= DENSE_DEPTHS) {
      const heights = [...new Set(FIRST_DEPTHS.map((depth) => Math.max(0, top - depth)))];
      const blocks = (await this.blocksAt(heights, head)).flatMap((block) => toBlockRef(block) ?? []);
      if (blocks.length > 0) return blocks;
    }
    return [];
  }

  private async advance(): Promise<void> {
    const { head, confirmable } = this.poll.tip;
    // Blocks that are already final when we reach them are read only once, and their transfers are never SEEN.
    const isBehind = this.scanned.height < confirmable;
    if (isBehind) await this.confirmUpTo(confirmable);
    for await (const page of this.pages(this.scanned.height + 1, head, false))
      await this.commits.storeScanned(this.poll, page);
    if (!isBehind) await this.confirmUpTo(confirmable);
  }

  private async confirmUpTo(height: number): Promise<void> {
    for await (const page of this.pages(this.confirmed.height + 1, height, true)) {
      await this.commits.storeConfirmed(
        this.poll,
        page,
        this.head ? await this.blocksOfStoredTransfers(page) : [],
      );
    }
  }

  /** What the page's chain holds at the heights where transfers are stored. That decides which are confirmed. */
  private async blocksOfStoredTransfers(page: RangePage): Promise<CanonicalBlock[]> {
    const heights = await this.ledger.liveHeights(this.poll.chain, {
      fromBlock: page.from,
      toBlock: page.to,
    });
    const known = new Map(page.blocks.map((block) => [block.height, block]));
    const others = heights.filter((height) => !known.has(height));
    return [
      ...heights.flatMap((height) => known.get(height) ?? []),
      ...(await this.blocksAt(others, toBlockRef({ height: page.to, hash: page.toHash }))),
    ];
  }

  /** Every read is anchored to the highest block read so far, so all kept hashes lie on one chain. */
  private async *pages(from: number, to: number, lastRead: boolean): AsyncGenerator<RangePage> {
    const { chain } = this.poll;
    const highest = (page: RangePage | undefined): Cursor =>
      page && page.to > this.scanned.height ? { height: page.to, hash: page.toHash } : this.scanned;
    const request = {
      to,
      lastRead,
      assets: enabledAssets(chain),
      watchedAmong: (addresses: string[]) => this.ledger.watchedAmong(chain.id, addresses),
    };
    const read = (start: number, previous: RangePage | undefined): Promise<RangePage> =>
      this.reader.read({ ...request, from: start, anchor: toBlockRef(highest(previous)) }, this.call);

    if (this.draining.aborted) return;
    for await (const page of readAhead(from, to, read)) {
      yield page;
      this.scanned = highest(page);
      if (this.draining.aborted as boolean) return;
    }
  }

  /** Goes back to the highest kept block that the node still has. False if that is the scanned block: there was no fork. */
  private async recoverFromFork(head: BlockRef): Promise<boolean> {
    const ancestor = await this.findAncestor(head);
    if (ancestor?.height === this.scanned.height) return false;
    if (ancestor) {
      const heights = await this.ledger.liveHeights(this.poll.chain, {
        fromBlock: ancestor.height + 1,
        toBlock: head.height,
      });
      await this.commits.rewind(this.poll, ancestor, await this.blocksAt(heights, head));
    } else {
      await this.commits.halt(
        this.poll,
        'The chain forked below every block hash that we keep. Find the fork, and resume from there.',
      );
    }
    return true;
  }

  private async findAncestor(head: BlockRef): Promise<BlockRef | undefined> {
    const chainId = this.poll.chain.id;
    let kept = await this.commits.keptBelow(chainId, this.scanned.height + 1, 1);
    for (let lowest = kept.at(-1); lowest; lowest = kept.at(-1)) {
      const heights = kept.map(({ height }) => height);
      const canonical = new Set((await this.blocksAt(heights, head)).map(({ hash }) => hash));
      const ancestor = kept.find(({ hash }) => canonical.has(hash));
      if (ancestor) return ancestor;
      kept = await this.commits.keptBelow(chainId, lowest.height, HASHES_AT_ONCE);
    }
    return undefined;
  }

  private async blocksAt(heights: number[], anchor: BlockRef | null): Promise<CanonicalBlock[]> {
    if (!anchor || heights.length === 0) return [];
    if (!this.reader.blocksAt)
      throw new Error(`${this.poll.chain.id} can fork, and its adapter cannot look blocks up.`);
    return this.reader.blocksAt(heights, anchor, this.call);
  }
}
