import { Injectable, Logger } from '@nestjs/common';
import {
  type BlockRef,
  type CanonicalBlock,
  type Cursor,
  cursorsOf,
  derivedId,
  wordForBlocks,
} from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import type { DecodedBlockStore, RangePage, Tip } from '../../providers';
import { AddressBook } from '../accounts';
import { ChainProgress, ChainsService, type PollResult, summarizeChain } from '../chains';
import { Outbox } from '../events';
import { Ledger, type LedgerWriter, type Reading } from '../ledger';
import { FollowerMetrics } from './follower.metrics';
import { ChainBlocksRepository } from './store/chain-blocks.repository';

/** Hashes are kept this far below the confirmed cursor, and at least down to the node's finalized block. */
export const KEPT_DEPTH = 256;

/** One round of following: the lease, the chain as it was stored when the round began, and the node's tip. */
export interface Poll extends Reading {
  tip: Tip;
  decoded: DecodedBlockStore;
}

/** The follower's commits. Each moves the cursors in the transaction that stores what they have passed. */
@Injectable()
export class FollowerCommits {
  private readonly logger = new Logger('Follower');

  constructor(
    private readonly db: Database,
    private readonly ledger: Ledger,
    private readonly chains: ChainsService,
    private readonly progress: ChainProgress,
    private readonly blocks: ChainBlocksRepository,
    private readonly addressBook: AddressBook,
    private readonly outbox: Outbox,
    private readonly metrics: FollowerMetrics,
  ) {}

  /** The kept hashes below a height, highest first. */
  keptBelow(chainId: string, height: number, limit: number): Promise<BlockRef[]> {
    return this.blocks.below(this.db, chainId, height, limit);
  }

  /** Puts both cursors at `cursor`, and keeps these hashes. */
  start(poll: Poll, cursor: Cursor, blocks: BlockRef[]): Promise<void> {
    return this.commit(poll, async ({ tx, chain }) => {
      await this.blocks.keep(tx, chain.id, blocks, -1);
      await this.progress.moveCursors(tx, chain.id, {
        scanned: cursor,
        confirmed: cursor,
        head: poll.tip.head,
      });
    });
  }

  /** The first read of a range, at the head. */
  storeScanned(poll: Poll, page: RangePage): Promise<void> {
    return this.commit(poll, async (writer) => {
      await writer.ingest(page.entries, 'SEEN');
      await this.advance(writer, poll.tip, page, cursorsOf(writer.chain).confirmed);
    });
  }

  /** The read of a range that is final. `canonical` is what the chain now holds at the heights that have transfers. */
  storeConfirmed(poll: Poll, page: RangePage, canonical: CanonicalBlock[]): Promise<void> {
    return this.commit(poll, async (writer) => {
      await writer.revertOrphans(canonical);
      await writer.confirm(canonical);
      await writer.ingest(page.entries, 'CONFIRMED');
      await this.advance(writer, poll.tip, page, { height: page.to, hash: page.toHash });
    });
  }

  /** Goes back to the last block before a fork. `canonical` is what the chain now holds at the heights above it that have transfers. */
  rewind(poll: Poll, ancestor: BlockRef, canonical: CanonicalBlock[]): Promise<void> {
    return this.commit(poll, async (writer) => {
      const { tx, chain } = writer;
      const { scanned, confirmed } = cursorsOf(chain);
      const isDeep = ancestor.height < confirmed.height;
      await writer.revertOrphans(canonical);
      if (isDeep)
        await this.addressBook.lowerFromBlocks(tx, chain.id, {
          fromBlock: ancestor.height + 1,
          toBlock: confirmed.height,
        });
      await this.blocks.forgetAbove(tx, chain.id, ancestor.height);
      await this.progress.discardReadsInFlight(tx, chain.id);
      await this.progress.moveCursors(tx, chain.id, {
        scanned: ancestor,
        confirmed: isDeep ? ancestor : confirmed,
        head: poll.tip.head,
      });
      tx.afterCommit(() => {
        this.metrics.reorgs.inc({ chain: chain.id, depth: isDeep ? 'deep' : 'shallow' });
        this.logger[isDeep ? 'warn' : 'log'](
          `${chain.id} reorganised: going back from block ${scanned.height} to ${ancestor.height}`,
        );
      });
    });
  }

  /** Records the blocks that no endpoint has any more as a gap, and goes on after them. */
  skipGap(poll: Poll, oldestHeight: number): Promise<void> {
    return this.commit(poll, async ({ tx, chain }) => {
      const gap = { fromBlock: cursorsOf(chain).confirmed.height + 1, toBlock: oldestHeight - 1 };
      const cursor = { height: gap.toBlock, hash: null };
      await this.progress.addGap(tx, chain.id, gap);
      await this.progress.moveCursors(tx, chain.id, {
        scanned: cursor,
        confirmed: cursor,
        head: Math.max(poll.tip.head, gap.toBlock),
      });
      await this.announce(tx, chain.id, 'chain.gap', gap);
      const lost = `${wordForBlocks(chain.config)} ${gap.fromBlock} to ${gap.toBlock}`;
      tx.afterCommit(() => this.logger.warn(`${chain.id} has a gap: no endpoint keeps ${lost}`));
    });
  }

  halt(reading: Reading, reason: string): Promise<void> {
    return this.ledger.commit(reading, async ({ tx, chain }) => {
      await this.progress.halt(tx, chain.id, reason);
      await this.announce(tx, chain.id, 'chain.halted');
      tx.afterCommit(() => this.logger.error(`${chain.id} is halted. ${reason}`));
    });
  }

  recordPoll(reading: Reading, result: PollResult): Promise<void> {
    return this.ledger.commit(reading, ({ tx, chain }) => this.progress.recordPoll(tx, chain, result));
  }

  private async advance(
    { tx, chain }: LedgerWriter,
    tip: Tip,
    page: RangePage,
    confirmed: Cursor,
  ): Promise<void> {
    const before = cursorsOf(chain).scanned;
    const scanned = page.to > before.height ? { height: page.to, hash: page.toHash } : before;
    await this.blocks.keep(
      tx,
      chain.id,
      page.blocks,
      Math.min(tip.finalized ?? Infinity, confirmed.height - KEPT_DEPTH),
    );
    await this.progress.moveCursors(tx, chain.id, { scanned, confirmed, head: tip.head });
  }

  /** The event shows the chain as this transaction has left it. */
  private async announce(
    tx: Transaction,
    chainId: string,
    type: 'chain.gap' | 'chain.halted',
    details: object = {},
  ): Promise<void> {
    const chain = await this.chains.lock(tx, chainId);
    const id = derivedId([type, chainId, chain.revision, chain.scannedHeight].join());
    this.outbox.append(tx, [{ id, type, data: { ...summarizeChain(chain), ...details } }]);
  }

  private commit(poll: Poll, work: (writer: LedgerWriter) => Promise<void>): Promise<void> {
    return this.ledger.commit(poll, (writer) => work(writer.atHead(poll.tip.head)));
  }
}
