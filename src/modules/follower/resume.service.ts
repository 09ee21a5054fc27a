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
import { AuditLog } from '../audit';
import { ChainProgress, ChainsService, ChainSummaries, type ChainSummary } from '../chains';
import { DeepRewinds } from './commits/deep-rewinds';
import { ChainBlocksRepository } from './store/chain-blocks.repository';

@Injectable()
export class ResumeService {
  constructor(
    private readonly chains: ChainsService,
    private readonly summaries: ChainSummaries,
    private readonly progress: ChainProgress,
    private readonly blocks: ChainBlocksRepository,
    private readonly rewinds: DeepRewinds,
    private readonly audit: AuditLog,
  ) {}

  /** The follower then reads from `fromBlock` on, and reverts each stored transfer whose block is no longer there. */
  resume(caller: Caller, id: string, fromBlock: number): Promise<ChainSummary> {
    return this.chains.withLocks([id], async (tx, [locked]) => {
      const chain = found(locked, 'chain');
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
      await this.rewinds.begin(tx, chain, { fromBlock, toBlock: confirmed.height });
      await this.blocks.forgetAbove(tx, id, -1);
      await this.progress.discardReadsInFlight(tx, id);
      await this.progress.moveCursors(tx, id, { scanned: cursor, confirmed: cursor, head: null });
      await this.audit.record(tx, caller, {
        action: 'chain.resume',
        targetId: id,
        before: { status: chain.status, confirmedHeight: confirmed.height },
        after: { fromBlock, confirmedHeight: cursor.height },
      });
      return this.summaries.of(tx, await this.chains.lock(tx, id));
    });
  }
}
