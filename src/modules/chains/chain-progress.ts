import { Injectable } from '@nestjs/common';
import type { BlockRange, Chain } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ChainAnnouncer } from './chain-announcer';
import type { PollResult, Position } from './chain-position';
import { AssetsRepository } from './store/assets.repository';
import { ChainProgressRepository } from './store/chain-progress.repository';
import { ChainsRepository } from './store/chains.repository';
import { UnreadBlocks } from './unread/unread-blocks';

/** Records how far a chain has been read, and how that is going, for the modules that read it. */
@Injectable()
export class ChainProgress {
  constructor(
    private readonly chains: ChainsRepository,
    private readonly progress: ChainProgressRepository,
    private readonly assets: AssetsRepository,
    private readonly unread: UnreadBlocks,
    private readonly announcer: ChainAnnouncer,
  ) {}

  /** Call in the transaction that stores what the cursors have passed. Also clears the chain's error. */
  moveCursors(tx: Transaction, chainId: string, position: Position): Promise<void> {
    return this.progress.moveCursors(tx, chainId, position);
  }

  /** Makes every page that is being read now fail its commit, and be read again. */
  discardReadsInFlight(tx: Transaction, chainId: string): Promise<void> {
    return this.chains.raiseRevision(tx, chainId);
  }

  /** Sets the head of a chain that is not followed, which is only known from its reports. */
  setHead(tx: Transaction, chainId: string, height: number): Promise<void> {
    return this.progress.setHead(tx, chainId, height);
  }

  /**
   * Call when confirmed blocks were replaced. The follower will read the new ones, for every asset that was listed by
   * then.
   */
  async replaceConfirmed(tx: Transaction, chainId: string, replaced: BlockRange): Promise<void> {
    await this.assets.lowerFromBlocks(tx, chainId, replaced);
    await this.unread.leaveToFollower(tx, chainId, replaced.fromBlock - 1);
    await this.progress.lowerUpgradeHeight(tx, chainId, replaced.fromBlock - 1);
  }

  /** Stops all reading until an operator resumes the chain. */
  async halt(tx: Transaction, chainId: string, reason: string): Promise<void> {
    await this.progress.halt(tx, chainId, reason);
    await this.discardReadsInFlight(tx, chainId);
    await this.announcer.announceHalt(tx, chainId);
  }

  /** Sets the status of a followed chain. One whose head has stood still for `stallAfter` is down too. */
  recordPoll(tx: Transaction, { id, config }: Chain, result: PollResult): Promise<void> {
    return this.progress.recordPoll(tx, id, result, config.stallAfterMs);
  }

  /** Sets the status of a chain that is not followed: down with this error, or up with null. */
  setProviderError(tx: Transaction, chainId: string, error: string | null): Promise<void> {
    return this.progress.setProviderError(tx, chainId, error);
  }
}
