import { Injectable, Logger } from '@nestjs/common';
import {
  type BlockRange,
  type BlockRef,
  type CanonicalBlock,
  type Chain,
  type Cursor,
  cursorsOf,
  endpointId,
  endpointNumbers,
} from '../../../domain';
import { Database } from '../../../platform/database';
import type { FinalHeights, PrunedError, RangePage, Tip } from '../../../providers';
import { AddressBook } from '../../accounts';
import { ChainProgress, type PollResult, UnreadBlocks } from '../../chains';
import { Ledger, type LedgerWriter, type Reading, StaleReadError } from '../../ledger';
import { WithdrawalJudge } from '../../withdrawals';
import { FollowerMetrics } from '../follower.metrics';
import type { FinalPage, HeadPage, Poll } from '../poll';
import { ChainBlocksRepository } from '../store/chain-blocks.repository';
import { QuietPagesRepository } from '../store/quiet-pages.repository';
import { DeepRewinds } from './deep-rewinds';

/** Hashes are kept this far below the confirmed cursor, and at least down to the node's finalized block. */
export const KEPT_DEPTH = 256;
const PAGE_ENDS_AT_ONCE = 256;

/** The follower's commits. Each moves the cursors in the transaction that stores what they have passed. */
@Injectable()
export class FollowerCommits {
  private readonly logger = new Logger('Follower');

  constructor(
    private readonly db: Database,
    private readonly ledger: Ledger,
    private readonly unread: UnreadBlocks,
    private readonly progress: ChainProgress,
    private readonly blocks: ChainBlocksRepository,
    private readonly quietPages: QuietPagesRepository,
    private readonly addressBook: AddressBook,
    private readonly rewinds: DeepRewinds,
    private readonly withdrawals: WithdrawalJudge,
    private readonly metrics: FollowerMetrics,
  ) {}

  /** The kept hashes below a height, highest first. */
  keptBelow(chainId: string, height: number, limit: number): Promise<CanonicalBlock[]> {
    return this.blocks.below(this.db, chainId, height, limit);
  }

  /**
   * How the blocks from `from` on were read at the head: by which endpoint, and up to which block. That is the first at
   * or above `to`, unless another endpoint took over before. Undefined if they were not read at the head.
   */
  async firstRead(
    chain: Chain,
    from: number,
    to: number,
  ): Promise<{ readBy: number; end: Cursor } | undefined> {
    const ends =
      chain.config.rpc.length > 1
        ? await this.blocks.pageEnds(this.db, chain.id, from, PAGE_ENDS_AT_ONCE)
        : [];
    const [first] = ends;
    if (!first?.readBy) return undefined;
    const end =
      ends.find(({ height }, index) => height >= to || ends[index + 1]?.readBy !== first.readBy) ?? first;
    return {
      readBy: endpointNumbers(chain.config)(first.readBy),
      end: { height: end.height, hash: end.hash },
    };
  }

  hasSeenIn(chain: Chain, range: BlockRange): Promise<boolean> {
    return this.ledger.hasSeenIn(this.db, chain, range);
  }

  /** Whether a reorg back to this height would lower the `fromBlock` of an address or an asset. */
  async wouldLowerFromBlocks(chain: Chain, ancestorHeight: number): Promise<boolean> {
    const starts = { fromBlock: ancestorHeight + 2, toBlock: cursorsOf(chain).confirmed.height + 1 };
    const anyAsset = chain.assets.some(
      ({ fromBlock = 0 }) => fromBlock >= starts.fromBlock && fromBlock <= starts.toBlock,
    );
    return anyAsset || this.addressBook.anyStartsIn(this.db, chain.id, starts);
  }

  start(poll: Poll, cursor: Cursor, blocks: CanonicalBlock[]): Promise<void> {
    return this.commit(poll, async ({ tx, chain }) => {
      await this.blocks.keep(tx, chain.id, blocks, -1);
      await this.progress.moveCursors(tx, chain.id, {
        scanned: cursor,
        confirmed: cursor,
        head: poll.tip.head,
      });
    });
  }

  /** Stores the first read of a range, at the head. */
  async storeScanned(poll: Poll, page: HeadPage): Promise<void> {
    const { config } = poll.chain;
    const readBy =
      page.readBy !== undefined && config.rpc.length > 1 ? endpointId(config, page.readBy) : null;
    const head = poll.newestHead;
    const passed =
      page.seemsQuiet && (await this.quietPages.pass(poll.lease, poll.chain, page, { head, readBy }));
    if (passed) {
      poll.storedHead = head;
      if (!passed.hasWaiting) poll.timing.checkedHead = page.to;
      return;
    }
    await this.commit(poll, async (writer) => {
      const { tx, chain } = writer;
      await ingestSeen(writer, page);
      await this.blocks.keep(tx, chain.id, page.blocks, -1);
      await this.advance(writer, poll, page, cursorsOf(chain).confirmed);
      if (readBy !== null) await this.blocks.noteReader(tx, chain.id, page.to, readBy);
    });
  }

  /** Stores a page of the head lane, and moves no cursor. The page is dropped if the scanned cursor has reached it. */
  storeAhead(poll: Poll, tip: Tip, page: HeadPage): Promise<void> {
    return this.ledger.commit(poll, async (writer) => {
      if (page.from > cursorsOf(writer.chain).scanned.height) await ingestSeen(writer.atHead(tip.head), page);
    });
  }

  storeConfirmed(poll: Poll, page: FinalPage, { finalized }: FinalHeights): Promise<void> {
    const { results, canonical } = page;
    return this.commit(poll, async (writer) => {
      const { tx, chain } = writer;
      // The cursor must not pass a transfer that nobody was asked about, since nothing would look at it again.
      const askedIds = results.rows.map(({ id }) => id);
      if (await this.ledger.hasSeenIn(tx, chain, { fromBlock: page.from, toBlock: page.to }, askedIds))
        throw new StaleReadError('The head lane stored a transfer in blocks that were being read as final.');
      // Do not revert a transfer that another endpoint still finds in its block.
      await writer.revertOrphans(canonical, results.vouchedIds);
      const { postponed } = await writer.ingestFinal(page.entries, results, page.purpose);
      const floor = Math.min(finalized ?? Infinity, page.to - KEPT_DEPTH);
      await this.blocks.keep(tx, chain.id, [...page.blocks, ...canonical], floor);
      await this.advance(writer, poll, page, { height: page.to, hash: page.toHash });
      await this.unread.recordGaps(tx, chain.id, [...(page.gaps ?? []), ...postponed]);
    });
  }

  /**
   * Goes back to the last block before a fork. `canonical` has the chain's present blocks at the heights above it that
   * have transfers.
   */
  rewind(poll: Poll, ancestor: BlockRef, canonical: CanonicalBlock[]): Promise<void> {
    return this.commit(poll, async (writer) => {
      const { tx, chain } = writer;
      const { scanned, confirmed } = cursorsOf(chain);
      const isDeep = ancestor.height < confirmed.height;
      // The cursors go first: a revert below the confirmed one would count as a late finding, and correct an adjustment.
      await this.progress.moveCursors(tx, chain.id, {
        scanned: ancestor,
        confirmed: isDeep ? ancestor : confirmed,
        head: poll.tip.head,
      });
      await writer.revertOrphans(canonical);
      if (isDeep)
        await this.rewinds.begin(tx, chain, { fromBlock: ancestor.height + 1, toBlock: confirmed.height });
      await this.withdrawals.takeBack(tx, chain, ancestor.height + 1);
      await this.blocks.forgetAbove(tx, chain.id, ancestor.height);
      await this.progress.discardReadsInFlight(tx, chain.id);
      tx.afterCommit(() => {
        this.metrics.reorgs.inc({ chain: chain.id, depth: isDeep ? 'deep' : 'shallow' });
        this.logger[isDeep ? 'warn' : 'log'](
          `${chain.id} reorganised: going back from block ${scanned.height} to ${ancestor.height}`,
        );
      });
    });
  }

  /** Records the blocks that no endpoint has any more as a gap, and goes on after them. */
  skipGap(poll: Poll, { oldestHeight, message: reason }: PrunedError): Promise<void> {
    return this.commit(poll, async ({ tx, chain }) => {
      const gap = { fromBlock: cursorsOf(chain).confirmed.height + 1, toBlock: oldestHeight - 1 };
      const cursor = { height: gap.toBlock, hash: null };

      await this.progress.moveCursors(tx, chain.id, {
        scanned: cursor,
        confirmed: cursor,
        head: Math.max(poll.tip.head, gap.toBlock),
      });
      await this.unread.recordGaps(tx, chain.id, [{ ...gap, assetId: null, reason }]);
    });
  }

  halt(reading: Reading, reason: string): Promise<void> {
    return this.ledger.commit(reading, ({ tx, chain }) => this.progress.halt(tx, chain.id, reason));
  }

  recordPoll(reading: Reading, result: PollResult): Promise<void> {
    return this.ledger.commit(reading, ({ tx, chain }) => this.progress.recordPoll(tx, chain, result));
  }

  private async advance(
    { tx, chain }: LedgerWriter,
    poll: Poll,
    page: RangePage,
    confirmed: Cursor,
  ): Promise<void> {
    const before = cursorsOf(chain).scanned;
    const scanned = page.to > before.height ? { height: page.to, hash: page.toHash } : before;
    const head = poll.newestHead;
    await this.progress.moveCursors(tx, chain.id, { scanned, confirmed, head });
    tx.afterCommit(() => (poll.storedHead = head));
  }

  private commit(poll: Poll, work: (writer: LedgerWriter) => Promise<void>): Promise<void> {
    return this.ledger.commit(poll, (writer) => work(writer.atHead(poll.newestHead)));
  }
}

/** The head lane may have stored transfers at these heights, from blocks that have since left the chain. */
async function ingestSeen(
  writer: LedgerWriter,
  { canonical, entries, purpose, filter }: HeadPage,
): Promise<void> {
  await writer.revertOrphans(canonical);
  await writer.ingestSeen(entries, purpose, filter);
}
