import { Injectable } from '@nestjs/common';
import type { BlockRange, Chain } from '../../../domain';
import { Database, type Transaction } from '../../../platform/database';
import { AddressBook } from '../../accounts';
import { Books } from '../../balances';
import { ChainProgress, ChainsService } from '../../chains';
import { PendingRewindsRepository } from '../store/pending-rewinds.repository';

/**
 * What follows when confirmed blocks are replaced, by a reorg or a resume. That may change every address, so it is done
 * in batches. Only the follower reads the new blocks, and it does not until the last batch is done.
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

  /** Call it in the transaction that takes the cursors back, and raises the chain's revision. */
  async begin(tx: Transaction, chain: Chain, replaced: BlockRange): Promise<void> {
    const throughSeq = await this.addressBook.newestSeq(tx, chain.id);
    await this.progress.replaceConfirmed(tx, chain.id, replaced);
    await this.pending.add(tx, { chainId: chain.id, ...replaced, afterSeq: 0, throughSeq });
    await this.doBatch(tx, chain);
  }

  /** Does one batch. False if there was none left. */
  async advance(chainId: string): Promise<boolean> {
    if (!(await this.pending.oldest(this.db, chainId))) return false;
    await this.chains.withLock(chainId, (tx, chain) => this.doBatch(tx, chain));
    return true;
  }

  private async doBatch(tx: Transaction, chain: Chain): Promise<void> {
    const rewind = await this.pending.oldest(tx, chain.id);
    if (!rewind) return;
    const lastSeq = await this.addressBook.lowerSomeFromBlocks(tx, chain.id, rewind, rewind);
    const isDone = lastSeq === null && !(await this.books.dropSomeOpenings(tx, chain, rewind.fromBlock));
    if (isDone) await this.pending.remove(tx, rewind.id);
    else await this.pending.advance(tx, rewind.id, lastSeq ?? rewind.throughSeq);
  }
}
