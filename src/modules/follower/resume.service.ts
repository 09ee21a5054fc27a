import { Injectable } from '@nestjs/common';
import {
  type Caller,
  ConflictError,
  cursorsOf,
  found,
  InvalidInputError,
  isFollowed,
  requireConfirmedHeight,
} from '../../domain';
import { Database } from '../../platform/database';
import { AddressBook } from '../accounts';
import { ActionLog } from '../audit';
import { Books } from '../balances';
import { ChainProgress, ChainsService, ChainSummaries, type ChainSummary } from '../chains';
import { ChainBlocksRepository } from './store/chain-blocks.repository';

@Injectable()
export class ResumeService {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly summaries: ChainSummaries,
    private readonly progress: ChainProgress,
    private readonly blocks: ChainBlocksRepository,
    private readonly addressBook: AddressBook,
    private readonly books: Books,
    private readonly actions: ActionLog,
  ) {}

  /** The follower then reads from `fromBlock` on, and reverts each stored transfer whose block is no longer there. */
  resume(caller: Caller, id: string, fromBlock: number): Promise<ChainSummary> {
    return this.db.transaction(async (tx) => {
      const chain = found((await this.chains.lockAll(tx, [id]))[0], 'chain');
      if (chain.status === 'UP' || !isFollowed(chain.config))
        throw new ConflictError(
          'chain_not_halted',
          `${id} is neither halted nor down. To read blocks again, rescan it.`,
        );
      requireConfirmedHeight(chain);
      const { confirmed } = cursorsOf(chain);
      if (fromBlock > confirmed.height + 1) {
        throw InvalidInputError.at(
          'fromBlock',
          `must be at most ${confirmed.height + 1}, or blocks would be skipped`,
        );
      }

      const cursor = { height: Math.max(0, fromBlock - 1), hash: null };
      const replaced = { fromBlock, toBlock: confirmed.height };
      await this.addressBook.lowerFromBlocks(tx, id, replaced);
      await this.books.dropOpenings(tx, chain, fromBlock);
      await this.progress.replaceConfirmed(tx, id, replaced);
      await this.blocks.forgetAbove(tx, id, -1);
      await this.progress.discardReadsInFlight(tx, id);
      await this.progress.moveCursors(tx, id, { scanned: cursor, confirmed: cursor, head: null });
      tx.afterCommit(() => this.actions.record(caller, 'chain.resume', id));
      return this.summaries.of(tx, await this.chains.lock(tx, id));
    });
  }
}
