import {
  type BlockRef,
  type CanonicalBlock,
  type Cursor,
  cursorsOf,
  enabledAssets,
  toBlockRef,
} from '../../domain';
import { InconsistentError, PrunedError, type RangePage, readAhead } from '../../providers';
import type { Ledger } from '../ledger';
import { findFork } from './find-fork';
import { type FollowerCommits, KEPT_DEPTH, type Poll } from './follower-commits';
import type { PageRequest, PollReader } from './poll-reader';

const DENSE_DEPTHS = 17;
/** The hashes that are kept at a start even below the node's finalized block, as depths below the cursor. */
const FIRST_DEPTHS = [...Array(DENSE_DEPTHS).keys(), 24, 32, 48, 64, 96, 128, KEPT_DEPTH];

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
    private readonly reader: PollReader,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,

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
      if (error instanceof PrunedError) await this.commits.skipGap(this.poll, error);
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
    const [highest] = blocks.filter(({ hash }) => hash !== null).sort((a, b) => b.height - a.height);
    if (this.head && !highest) throw new InconsistentError(`Provider has no block at or below ${height}.`);
    await this.commits.start(this.poll, highest ?? { height, hash: null }, blocks);
    return 'again';
  }

  /** If all of the first depths fall in a hole, it tries again from lower down. */
  private async firstBlocksToKeep(height: number, head: BlockRef): Promise<CanonicalBlock[]> {
    for (let top = height; top >= 0; top -= DENSE_DEPTHS) {
      const sampled = FIRST_DEPTHS.map((depth) => Math.max(0, top - depth));
      const blocks = await this.reader.blocksAt(
        [...new Set([...sampled, ...this.reader.heightsToKeep(0, top)])],
        head,
      );
      if (blocks.some(({ hash }) => hash !== null)) return blocks;
    }
    return [];
  }

  private async advance(): Promise<void> {
    const { head, confirmable } = this.poll.tip;
    // Blocks that are already final when we reach them are read only once, and their transfers are never SEEN.
    const isBehind = this.scanned.height < confirmable;
    if (isBehind) await this.confirmUpTo(confirmable);
    for await (const page of this.pages(this.scanned.height + 1, head, (request) =>
      this.reader.atHead(request),
    ))
      await this.commits.storeScanned(this.poll, page);
    if (!isBehind) await this.confirmUpTo(confirmable);
  }

  private async confirmUpTo(height: number): Promise<void> {
    for await (const page of this.pages(this.confirmed.height + 1, height, (request) =>
      this.reader.final(request),
    ))
      await this.commits.storeConfirmed(this.poll, page, page.evidence, page.canonical);
  }

  /** Every read is anchored to the highest block read so far, so all kept hashes lie on one chain. */
  private async *pages<Page extends RangePage>(
    from: number,
    to: number,
    readPage: (request: PageRequest) => Promise<Page>,
  ): AsyncGenerator<Page> {
    const { chain } = this.poll;
    const highest = (page: RangePage | undefined): Cursor =>
      page && page.to > this.scanned.height ? { height: page.to, hash: page.toHash } : this.scanned;
    const request = {
      to,
      decoded: this.poll.decoded,
      assets: enabledAssets(chain),
      watchedAmong: (addresses: string[]) => this.ledger.watchedAmong(chain.id, addresses),
    };
    const read = (start: number, previous: Page | undefined): Promise<Page> =>
      readPage({ ...request, from: start, anchor: toBlockRef(highest(previous)) });

    if (this.draining.aborted) return;
    for await (const page of readAhead(from, to, read)) {
      yield page;
      this.scanned = highest(page);
      if (this.draining.aborted as boolean) return;
    }
  }

  /** Goes back to the highest kept block that the node still has. False if that is the scanned block: there was no fork. */
  private async recoverFromFork(head: BlockRef): Promise<boolean> {
    const { chain } = this.poll;
    const fork = await findFork(
      this.scanned.height,
      (height, limit) => this.commits.keptBelow(chain.id, height, limit),
      (heights) => this.reader.blocksAt(heights, head),
    );
    if (fork?.ancestor.height === this.scanned.height) return false;
    // What was confirmed may have been credited, so one endpoint's word neither takes it back nor halts the chain.
    const confirmed = toBlockRef(cursorsOf(chain).confirmed);
    if (confirmed && (fork?.ancestor.height ?? -1) < confirmed.height)
      await this.reader.assertReplaced(confirmed);
    if (!fork) {
      await this.commits.halt(
        this.poll,
        'The chain forked below every block hash that we keep. Find the fork, and resume from there.',
      );
      return true;
    }
    const { ancestor, lowestReplaced } = fork;
    // Going back further than the fork would announce transfers from before their address was registered.
    const isInexact = lowestReplaced > ancestor.height + 1 && ancestor.height < this.confirmed.height;
    if (isInexact && (await this.commits.wouldLowerFromBlocks(chain, ancestor.height))) {
      const where = `between blocks ${ancestor.height + 1} and ${lowestReplaced}`;
      await this.commits.halt(
        this.poll,
        `The chain forked ${where}, where we keep no hashes. Find the fork, and resume from there.`,
      );
      return true;
    }
    const heights = await this.ledger.liveHeights(chain, {
      fromBlock: ancestor.height + 1,
      toBlock: head.height,
    });
    await this.commits.rewind(this.poll, ancestor, await this.reader.blocksAt(heights, head));
    return true;
  }
}
