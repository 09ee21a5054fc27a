import { Injectable, Logger } from '@nestjs/common';
import { AddressesRepository } from '../accounts';
import { type Chain, ChainsService, presentChain } from '../chains';
import { Database, type Transaction } from '../../platform/database';
import { type Lease, Leases } from '../../platform/jobs';
import { Metrics } from '../../platform/metrics';
import { derivedId, Outbox } from '../events';
import type { BlockRef, RangePage, Tip } from '../../providers';
import { assertUnchanged, Ingestion } from '../ledger';
import { type Cursor, CursorsRepository } from './cursors.repository';

/** Hashes are kept this far below the confirmed cursor, and at least down to the node's finalized block. */
export const KEPT_DEPTH = 256;

/** What each of the follower's commits is about: the chain as it was read, under which lease, and the node's tip. */
export interface Poll {
  lease: Lease;
  chain: Chain;
  tip: Tip;
}

export function cursorsOf(chain: Chain): { scanned: Cursor; confirmed: Cursor } {
  return {
    scanned: { height: chain.scannedHeight ?? -1, hash: chain.scannedHash },
    confirmed: { height: chain.confirmedHeight ?? -1, hash: chain.confirmedHash },
  };
}

/** The follower's commits. Each moves the cursors in the transaction that stores what they have passed. */
@Injectable()
export class FollowerStore {
  private readonly logger = new Logger('Follower');

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly chains: ChainsService,
    private readonly cursors: CursorsRepository,
    private readonly addresses: AddressesRepository,
    private readonly ingestion: Ingestion,
    private readonly outbox: Outbox,
    private readonly metrics: Metrics,
  ) {}

  keptBelow(chainId: string, height: number, limit: number): Promise<BlockRef[]> {
    return this.cursors.keptBelow(this.db, chainId, height, limit);
  }

  start(poll: Poll, height: number, blocks: BlockRef[]): Promise<void> {
    return this.commit(poll, async (tx, { id }) => {
      const cursor = { height, hash: blocks.find((block) => block.height === height)?.hash ?? null };
      await this.cursors.keep(tx, id, blocks, -1);
      await this.cursors.move(tx, id, cursor, cursor, poll.tip.head);
    });
  }

  /** The first read of a range, at the head. */
  storeScanned(poll: Poll, page: RangePage): Promise<void> {
    return this.commit(poll, async (tx, chain) => {
      await this.ingestion.ingestMovements(tx, chain, page.movements, 'SEEN');
      await this.advance(tx, poll.tip, chain, page, cursorsOf(chain).confirmed);
    });
  }

  /** The last read of a range. `stored` are the canonical blocks at the heights where it already has rows. */
  storeConfirmed(poll: Poll, page: RangePage, stored: BlockRef[]): Promise<void> {
    return this.commit(poll, async (tx, chain) => {
      await this.ingestion.revertOrphans(tx, chain, stored);
      await this.ingestion.confirm(tx, chain, stored);
      await this.ingestion.ingestMovements(tx, chain, page.movements, 'CONFIRMED');
      await this.advance(tx, poll.tip, chain, page, { height: page.to, hash: page.toHash });
    });
  }

  /** `stored` are the canonical blocks at the heights above the ancestor where there are rows. */
  rewind(poll: Poll, ancestor: BlockRef, stored: BlockRef[]): Promise<void> {
    return this.commit(poll, async (tx, chain) => {
      const { scanned, confirmed } = cursorsOf(chain);
      const isDeep = ancestor.height < confirmed.height;
      await this.ingestion.revertOrphans(tx, chain, stored);
      if (isDeep) await this.addresses.lowerDuties(tx, chain.id, ancestor.height + 1, confirmed.height);
      await this.cursors.beginRevision(tx, chain.id, ancestor.height);
      await this.cursors.move(tx, chain.id, ancestor, isDeep ? ancestor : confirmed, poll.tip.head);
      tx.afterCommit(() => {
        this.metrics.reorgs.inc({ chain: chain.id, depth: isDeep ? 'deep' : 'shallow' });
        this.logger[isDeep ? 'warn' : 'log'](
          `${chain.id} reorganised: going back from block ${scanned.height} to ${ancestor.height}`,
        );
      });
    });
  }

  /** Records the ledgers that no endpoint has any more, and goes on after them. */
  skipGap(poll: Poll, oldestHeight: number): Promise<void> {
    return this.commit(poll, async (tx, chain) => {
      const gap = { fromBlock: cursorsOf(chain).confirmed.height + 1, toBlock: oldestHeight - 1 };
      const cursor = { height: gap.toBlock, hash: null };
      await this.cursors.addGap(tx, chain.id, gap);
      await this.cursors.move(tx, chain.id, cursor, cursor, Math.max(poll.tip.head, gap.toBlock));
      await this.tell(tx, chain.id, 'chain.gap', gap);
      tx.afterCommit(() =>
        this.logger.warn(
          `${chain.id} has a gap: no endpoint keeps ledgers ${gap.fromBlock} to ${gap.toBlock}`,
        ),
      );
    });
  }

  halt(lease: Lease, { id }: Chain, reason: string): Promise<void> {
    return this.leases.commit(lease, async (tx) => {
      await this.cursors.halt(tx, id, reason);
      await this.tell(tx, id, 'chain.halted');
      tx.afterCommit(() => this.logger.error(`${id} is halted. ${reason}`));
    });
  }

  private async advance(
    tx: Transaction,
    tip: Tip,
    chain: Chain,
    page: RangePage,
    confirmed: Cursor,
  ): Promise<void> {
    const { scanned } = cursorsOf(chain);
    const floor = Math.min(tip.finalized ?? Infinity, confirmed.height - KEPT_DEPTH);
    await this.cursors.keep(tx, chain.id, page.blocks, floor);
    await this.cursors.move(
      tx,
      chain.id,
      page.to > scanned.height ? { height: page.to, hash: page.toHash } : scanned,
      confirmed,
      tip.head,
    );
  }

  private async tell(
    tx: Transaction,
    chainId: string,
    type: 'chain.gap' | 'chain.halted',
    details: object = {},
  ): Promise<void> {
    const chain = await this.chains.lock(tx, chainId);
    const id = derivedId([type, chainId, chain.revision, chain.scannedHeight].join());
    this.outbox.append(tx, [{ id, type, data: { ...presentChain(chain), ...details } }]);
  }

  private commit(
    { lease, chain, tip }: Poll,
    work: (tx: Transaction, locked: Chain) => Promise<void>,
  ): Promise<void> {
    return this.leases.commit(lease, async (tx) => {
      const locked = await this.chains.lock(tx, chain.id);
      assertUnchanged(chain, locked);
      await work(tx, { ...locked, headHeight: tip.head });
    });
  }
}
