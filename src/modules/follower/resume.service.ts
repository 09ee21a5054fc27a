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
import { PendingRewindsRepository } from './store/pending-rewinds.repository';

@Injectable()
export class ResumeService {
  constructor(
    private readonly chains: ChainsService,
    private readonly summaries: ChainSummaries,
    private readonly progress: ChainProgress,
    private readonly pending: PendingRewindsRepository,
    private readonly audit: AuditLog,
  ) {}

  /** Lifts the halt, and leaves the rest to `ResumeCheck`, since the chain's provider may be down. */
  resume(caller: Caller, id: string, fromBlock: number): Promise<ChainSummary> {
    return this.chains.withLocks([id], async (tx, [locked]) => {
      const chain = found(locked, 'chain');
      if (chain.status === 'UP' || !isFollowed(chain.config))
        throw new ConflictError(
          'chain_not_halted',
          `${id} is neither halted nor down. To read blocks again, rescan it.`,
        );
      requireConfirmedHeight(chain);
      const { scanned, confirmed } = cursorsOf(chain);
      if (fromBlock > confirmed.height + 1) {
        throw InvalidInputError.at(
          'fromBlock',
          `must be at most ${confirmed.height + 1}, or blocks would be skipped`,
        );
      }

      await this.pending.addResume(tx, id, { fromBlock, toBlock: confirmed.height });
      await this.progress.discardReadsInFlight(tx, id);
      await this.progress.moveCursors(tx, id, { scanned, confirmed, head: null });
      await this.audit.record(tx, caller, {
        action: 'chain.resume',
        targetId: id,
        before: { status: chain.status, confirmedHeight: confirmed.height },
        after: { fromBlock },
      });
      return this.summaries.of(tx, await this.chains.lock(tx, id));
    });
  }
}
