import { type BlockRef, type CanonicalBlock, type Cursor, cursorsOf, toBlockRef } from '../../domain';
import { type FinalHeights, InconsistentError, PrunedError, type RangePage } from '../../providers';
import type { Ledger } from '../ledger';
import { type FollowerCommits, KEPT_DEPTH } from './commits/follower-commits';
import { ForkRecovery } from './fork-recovery';
import type { Poll } from './poll';
import { heightsToKeep, type PollReader } from './poll-reader';
import type { Moment } from './timing/idle-confirming';

const DENSE_DEPTHS = 17;
/** The hashes that are kept at a start even below the node's finalized block, as depths below the cursor. */
const FIRST_DEPTHS = [...Array(DENSE_DEPTHS).keys(), 24, 32, 48, 64, 96, 128, KEPT_DEPTH];
/** Confirm at least this often where blocks are traced: a second endpoint can trace only its newest 128 blocks or so. */
const MAX_IDLE_WHOLE_BLOCKS = 32;

/** `again` means that the cursors were set anew, and the chain should be polled again at once. */
export type PollOutcome = 'done' | 'again';

/** A reader for each of the follower's two priorities. */
export type Readers = Record<'head' | 'confirming', PollReader>;

/** Brings one chain's cursors up to one tip. */
export class ChainPoll {
  private scanned: Cursor;
  private readonly confirmed: Cursor;
  /** Null on a chain that cannot fork, where no hashes are compared. */
  private readonly head: BlockRef | null;

  constructor(
    private readonly poll: Poll,
    private readonly readers: Readers,
    private readonly commits: FollowerCommits,
    private readonly ledger: Ledger,
    private readonly draining: AbortSignal,
  ) {
    const { chain, tip } = poll;
    ({ scanned: this.scanned, confirmed: this.confirmed } = cursorsOf(chain));
    this.head = chain.config.traits.canFork ? toBlockRef({ height: tip.head, hash: tip.headHash }) : null;
  }

  async run(): Promise<PollOutcome> {
    const { scanned, head, poll } = this;
    if (scanned.height < 0 || (head && scanned.hash === null)) return this.start();
    try {
      if (head?.height === scanned.height && head.hash !== scanned.hash)
        throw new InconsistentError('Provider has another head.');
      await this.advance();
      return 'done';
    } catch (error) {
      if (error instanceof PrunedError) await this.commits.skipGap(poll, error);
      else if (!(error instanceof InconsistentError && (await this.recoverFromFork()))) throw error;
      return 'again';
    }
  }

  private async recoverFromFork(): Promise<boolean> {
    const { poll, head, scanned, confirmed } = this;
    const reader = this.readers.head;
    if (!reader.forks || !head) return false;
    return new ForkRecovery(poll, reader, reader.forks, this.commits, this.ledger).run(head, {
      scanned,
      confirmed,
    });
  }

  /** A new chain starts at its newest final block, and a resumed one where the operator said. */
  private async start(): Promise<PollOutcome> {
    const final = await this.readers.confirming.finalHeights();
    const height = this.scanned.height < 0 ? final.confirmable : this.scanned.height;
    const blocks = this.head ? await this.firstBlocksToKeep(height, this.head, final) : [];
    // If that height has no block, the cursor goes to one below, since it needs a hash.
    const [highest] = blocks.filter(({ hash }) => hash !== null).sort((a, b) => b.height - a.height);
    if (this.head && !highest) throw new InconsistentError(`Provider has no block at or below ${height}.`);
    await this.commits.start(this.poll, highest ?? { height, hash: null }, blocks);
    return 'again';
  }

  /** Samples again from lower down if none of the sampled heights has a block. */
  private async firstBlocksToKeep(
    height: number,
    head: BlockRef,
    final: FinalHeights,
  ): Promise<CanonicalBlock[]> {
    for (let top = height; top >= 0; top -= DENSE_DEPTHS) {
      const sampled = FIRST_DEPTHS.map((depth) => Math.max(0, top - depth));
      const heights = [...new Set([...sampled, ...heightsToKeep(0, top, final)])];
      const blocks = await this.readers.confirming.blocksAt(heights, head);
      if (blocks.some(({ hash }) => hash !== null)) return blocks;
    }
    return [];
  }

  private async advance(): Promise<void> {
    const { isFarBehind } = this.poll;
    // Blocks that are already final when we reach them are read only once.
    const confirmsFirst = isFarBehind || this.scanned.height < (this.finalByDepth() ?? -1);
    if (confirmsFirst) await this.confirmRound(await this.readers.confirming.finalHeights(), Infinity);
    await this.scan(isFarBehind ? this.readers.confirming : this.readers.head);
    if (!confirmsFirst) await this.confirmIfDue();
  }

  private async scan(reader: PollReader): Promise<void> {
    const { tip, timing } = this.poll;
    this.poll.isScanning = true;
    if (this.scanned.height >= tip.head) return;
    const startedAt = performance.now();
    await this.store(reader.headPages(this.scanned.height + 1, tip, toBlockRef(this.scanned)), (page) =>
      this.commits.storeScanned(this.poll, page),
    );
    timing.pace.read(performance.now() - startedAt);
  }

  /** Final blocks are read as soon as a transfer waits for one, and otherwise now and then. */
  private async confirmIfDue(): Promise<void> {
    const { tip, timing } = this.poll;
    const idleLimit = timing.idleConfirming.limit(this.moment());
    const isDue =
      idleLimit !== undefined ||
      (timing.checkedHead !== tip.head && (await this.hasWaitingUpTo(this.finalByDepth() ?? tip.head)));
    if (isDue) {
      const final = await this.readers.confirming.finalHeights();
      const limit = (await this.hasWaitingUpTo(final.confirmable)) ? Infinity : idleLimit;
      if (limit !== undefined) await this.confirmRound(final, limit);
    }
    timing.checkedHead = tip.head;
  }

  private async confirmRound(final: FinalHeights, limit: number): Promise<void> {
    const [from, to] = [this.confirmed.height + 1, Math.min(final.confirmable, limit)];
    const moment = this.moment();
    await this.store(this.readers.confirming.finalPages(from, to, toBlockRef(this.scanned), final), (page) =>
      this.commits.storeConfirmed(this.poll, page, final),
    );
    this.poll.timing.idleConfirming.done(moment);
  }

  private async store<Page extends RangePage>(
    pages: AsyncGenerator<Page>,
    commit: (page: Page) => Promise<void>,
  ): Promise<void> {
    if (this.draining.aborted) return;
    for await (const page of pages) {
      await commit(page);
      if (page.to > this.scanned.height) this.scanned = { height: page.to, hash: page.toHash };
      if (this.draining.aborted as boolean) return;
    }
  }

  private async hasWaitingUpTo(toBlock: number): Promise<boolean> {
    const fromBlock = this.confirmed.height + 1;
    return fromBlock <= toBlock && this.commits.hasSeenIn(this.poll.chain, { fromBlock, toBlock });
  }

  /** The highest final height, where that can be told without a call. */
  private finalByDepth(): number | undefined {
    const { chain, tip } = this.poll;
    if (!this.head) return tip.head;
    return typeof chain.config.finality === 'number' ? tip.head - chain.config.finality + 1 : undefined;
  }

  private moment(): Moment {
    const { chain, tip, timing } = this.poll;
    const needsState = chain.config.rpc.length > 1 && this.readers.confirming.readsWholeBlocks;
    return {
      atMs: performance.now(),
      head: tip.head,
      isAtRest: timing.pace.isAtRest,
      maxBlocks: needsState ? MAX_IDLE_WHOLE_BLOCKS : Infinity,
    };
  }
}
