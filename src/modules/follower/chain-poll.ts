import { enabledAssets } from '../chains';
import {
  type BlockRef,
  type Call,
  InconsistentError,
  PrunedError,
  type RangePage,
  type RangeReader,
  readAhead,
} from '../../providers';
import type { Ingestion } from '../ledger';
import type { Cursor } from './cursors.repository';
import { cursorsOf, type FollowerStore, KEPT_DEPTH, type Poll } from './follower-store';

/**
 * The hashes kept at a start, as depths below it. They are dense near the top, because a reorg takes the duty of
 * new addresses back to the highest kept hash that still stands.
 */
const FIRST_DEPTHS = [...Array(17).keys(), 24, 32, 48, 64, 96, 128, KEPT_DEPTH];
const HASHES_AT_ONCE = 32;

function asAnchor({ height, hash }: Cursor): BlockRef | null {
  return hash === null ? null : { height, hash };
}

/** Brings one chain's cursors up to one tip. */
export class ChainPoll {
  private scanned: Cursor;
  private readonly confirmed: Cursor;
  private readonly head: BlockRef | null;

  constructor(
    private readonly poll: Poll,
    private readonly reader: RangeReader,
    private readonly store: FollowerStore,
    private readonly ingestion: Ingestion,
    private readonly call: Call,
    private readonly draining: AbortSignal,
  ) {
    ({ scanned: this.scanned, confirmed: this.confirmed } = cursorsOf(poll.chain));
    this.head = asAnchor({ height: poll.tip.head, hash: poll.tip.headHash });
  }

  /** Gives `again` if the cursors were set anew, and the chain should be polled again at once. */
  async run(): Promise<'done' | 'again'> {
    const { scanned, head } = this;
    if (scanned.height < 0 || (head && scanned.hash === null)) return this.start();
    try {
      if (head?.height === scanned.height && head.hash !== scanned.hash)
        throw new InconsistentError('Provider has another head.');
      await this.advance();
      return 'done';
    } catch (error) {
      if (error instanceof PrunedError) await this.store.skipGap(this.poll, error.oldestHeight);
      else if (!(error instanceof InconsistentError && head && (await this.recoverFromFork(head))))
        throw error;
      return 'again';
    }
  }

  /** A new chain starts at its confirmed height, and a resumed one where the operator said. */
  private async start(): Promise<'again'> {
    const height = this.scanned.height < 0 ? this.poll.tip.confirmable : this.scanned.height;
    const heights = [...new Set(FIRST_DEPTHS.map((depth) => Math.max(0, height - depth)))];
    await this.store.start(this.poll, height, await this.blocksAt(heights, this.head));
    return 'again';
  }

  private async advance(): Promise<void> {
    const { head, confirmable } = this.poll.tip;
    // What is already final when we come to it is read once, and is never merely SEEN.
    const isBehind = this.scanned.height < confirmable;
    if (isBehind) await this.confirmUpTo(confirmable);
    for await (const page of this.pages(this.scanned.height + 1, head, false))
      await this.store.storeScanned(this.poll, page);
    if (!isBehind) await this.confirmUpTo(confirmable);
  }

  private async confirmUpTo(height: number): Promise<void> {
    for await (const page of this.pages(this.confirmed.height + 1, height, true)) {
      const heights =
        page.toHash === null
          ? []
          : await this.ingestion.liveHeights(this.poll.chain, { fromBlock: page.from, toBlock: page.to });
      const read = new Map(page.blocks.map((block) => [block.height, block]));
      const unread = await this.blocksAt(
        heights.filter((each) => !read.has(each)),
        asAnchor({ height: page.to, hash: page.toHash }),
      );
      await this.store.storeConfirmed(this.poll, page, [
        ...heights.flatMap((each) => read.get(each) ?? []),
        ...unread,
      ]);
    }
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
      watchedAmong: (addresses: string[]) => this.ingestion.watchedAmong(chain.id, addresses),
    };
    const read = (start: number, previous: RangePage | undefined): Promise<RangePage> =>
      this.reader.read({ ...request, from: start, anchor: asAnchor(highest(previous)) }, this.call);

    if (this.draining.aborted) return;
    for await (const page of readAhead(from, to, read)) {
      yield page;
      this.scanned = highest(page);
      if (this.draining.aborted as boolean) return;
    }
  }

  /** Walks back to the highest kept block that the node still has. False if that is the scanned block itself. */
  private async recoverFromFork(head: BlockRef): Promise<boolean> {
    const { chain, lease } = this.poll;
    const ancestor = await this.findAncestor(head);
    if (ancestor?.height === this.scanned.height) return false;
    if (ancestor) {
      const heights = await this.ingestion.liveHeights(chain, {
        fromBlock: ancestor.height + 1,
        toBlock: head.height,
      });
      await this.store.rewind(this.poll, ancestor, await this.blocksAt(heights, head));
    } else {
      await this.store.halt(
        lease,
        chain,
        'The chain forked below every block hash that we keep. Find the fork, and resume from there.',
      );
    }
    return true;
  }

  private async findAncestor(head: BlockRef): Promise<BlockRef | undefined> {
    let kept = await this.store.keptBelow(this.poll.chain.id, this.scanned.height + 1, 1);
    for (let lowest = kept.at(-1); lowest; lowest = kept.at(-1)) {
      const canonical = new Set(
        (
          await this.blocksAt(
            kept.map(({ height }) => height),
            head,
          )
        ).map(({ hash }) => hash),
      );
      const standing = kept.find(({ hash }) => canonical.has(hash));
      if (standing) return standing;
      kept = await this.store.keptBelow(this.poll.chain.id, lowest.height, HASHES_AT_ONCE);
    }
    return undefined;
  }

  private async blocksAt(heights: number[], anchor: BlockRef | null): Promise<BlockRef[]> {
    return anchor && heights.length > 0 ? this.reader.blocksAt(heights, anchor, this.call) : [];
  }
}
