import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, cursorsOf, hasProvider, isFollowed } from '../../domain';
import type { Transaction } from '../../platform/database';
import { UnreadBlocks, type UnreadReason, type UnreadScope } from '../chains';
import type { Run, RunRequest } from './run';
import { RunQueue } from './run-queue';

/** Records blocks as unread, and starts the run that reads them. If that run fails, `CatchUpJob` starts the next. */
@Injectable()
export class CatchUps {
  constructor(
    private readonly unread: UnreadBlocks,
    private readonly queue: RunQueue,
  ) {}

  /**
   * Covers the blocks from `fromBlock` to the confirmed cursor, since the follower reads all above it anyway.
   * Gives the run, unless none is needed or can start yet. The caller has locked the chain.
   */
  async owe(
    tx: Transaction,
    chain: Chain,
    fromBlock: number,
    reason: UnreadReason,
    scope: UnreadScope = {},
  ): Promise<Run | undefined> {
    const { addressId = null } = scope;
    if (!isFollowed(chain.config)) {
      // Reports are fetched from a stored cursor, so none can be skipped. The run only brings them sooner.
      const canFetch = addressId !== null && hasProvider(chain.config) && chain.enabled;
      return canFetch
        ? this.queue.queueCatchUp(tx, { targetType: 'ADDRESS', targetId: addressId, fromBlock })
        : undefined;
    }
    const blocks = { fromBlock, toBlock: cursorsOf(chain).confirmed.height };
    if (blocks.toBlock < fromBlock) return undefined;
    await this.unread.record(tx, chain.id, blocks, reason, scope);
    if (reason === 'CATCH_UP_DEFERRED' || !chain.enabled) return undefined;
    return this.queue.queueCatchUp(tx, catchUpRequest(chain.id, addressId, blocks));
  }
}

export function catchUpRequest(chainId: string, addressId: string | null, blocks: BlockRange): RunRequest {
  return addressId === null
    ? { targetType: 'CHAIN', targetId: chainId, ...blocks }
    : { targetType: 'ADDRESS', targetId: addressId, ...blocks };
}
