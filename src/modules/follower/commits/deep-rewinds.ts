import { Injectable } from '@nestjs/common';
import type { BlockRange, Chain } from '../../../domain';
import { Database, type Transaction } from '../../../platform/database';
import { AddressBook } from '../../accounts';
import { Books } from '../../balances';
import { ChainProgress, ChainsService } from '../../chains';
import { type PendingRewind, PendingRewindsRepository } from '../store/pending-rewinds.repository';

/**
 * Lowers addresses' `fromBlock` and drops opening amounts after a reorg or a resume has replaced confirmed blocks. That
 * may touch every address, so it is done in batches. The follower reads the new blocks only after the last batch.
 */
@Injectable()
export class DeepRewinds {
  constructor(
    private readonly db: Database,
    private readonly pending: PendingRewindsRepository,
    private readonly chains: ChainsService,
    private readonly progress: ChainProgress,
    private readonly addressBook: AddressBook,
    private readonly books: Books,
  ) {}

  /** Call in the transaction that takes the cursors back and raises the chain's revision. */
  async begin(tx: Transaction, chain: Chain, replaced: BlockRange): Promise<void> {
    const throughSeq = await this.addressBook.newestSeq(tx, chain.id);
    await this.progress.replaceConfirmed(tx, chain.id, replaced);
    const rewind = { chainId: chain.id, ...replaced, afterSeq: 0, throughSeq };
    await this.pending.add(tx, { ...rewind, afterSeq: await this.lowerSomeFromBlocks(tx, rewind) });
  }

  /** Does one batch. False if there was none left. */
  async advance(chain: Chain): Promise<boolean> {
    const rewind = await this.pending.oldest(this.db, chain.id);
    if (!rewind) return false;
    if (rewind.afterSeq < rewind.throughSeq) {
      await this.chains.withLock(chain.id, async (tx) => {
        // Read again, since a replica that has lost its lease must not repeat a batch after the chain has gone on.
        const current = await this.pending.oldest(tx, chain.id);
        if (current) await this.pending.advance(tx, current.id, await this.lowerSomeFromBlocks(tx, current));
      });
    } else {
      await this.db.transaction(async (tx) => {
        if (!(await this.books.dropSomeOpenings(tx, chain, rewind.fromBlock)))
          await this.pending.remove(tx, rewind.id);
      });
    }
    return true;
  }

  /** Gives the `seq` of the last address that is done. */
  private async lowerSomeFromBlocks(tx: Transaction, rewind: Omit<PendingRewind, 'id'>): Promise<number> {
    return (
      (await this.addressBook.lowerSomeFromBlocks(tx, rewind.chainId, rewind, rewind)) ?? rewind.throughSeq
    );
  }
}
