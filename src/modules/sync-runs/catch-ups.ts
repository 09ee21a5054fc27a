import { Injectable } from '@nestjs/common';
import { type BlockRange, type Chain, cursorsOf, hasProvider, isFollowed } from '../../domain';
import type { Transaction } from '../../platform/database';
import { ParkedBlocks, UnreadBlocks, type UnreadReason, type UnreadScope } from '../chains';
import type { Run, RunRequest } from './run';
import { RunQueue } from './run-queue';
import { UnfinishedRunsRepository } from './store/unfinished-runs.repository';

/** Records blocks as unread, and starts the run that reads them. If that run fails, `CatchUpJob` starts the next. */
@Injectable()
export class CatchUps {
  constructor(
    private readonly unread: UnreadBlocks,
    private readonly parked: ParkedBlocks,
    private readonly queue: RunQueue,
    private readonly unfinished: UnfinishedRunsRepository,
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

  /**
   * Call when an address or an asset is disabled. Gives the block from which it must catch up when it is enabled again.
   * That covers what the runs under way will now leave out. What only single addresses are owed of an asset is parked.
   */
  async suspend(
    tx: Transaction,
    chain: Chain,
    target: { addressId: string; accountId: string } | { assetId: number },
    fromBlock: number,
  ): Promise<number> {
    if ('assetId' in target && isFollowed(chain.config)) {
      const left = await this.unfinished.leftByAddress(tx, chain);
      await this.parked.parkAsset(tx, chain.id, { id: target.assetId, fromBlock }, left);
    }
    const leftByRuns =
      'assetId' in target
        ? await this.unfinished.lowestOnChain(tx, chain.id)
        : await this.unfinished.lowestForAddress(tx, chain.id, target.accountId, target.addressId);
    const scope = 'assetId' in target ? target : { addressId: target.addressId };
    return Math.min(
      await this.unread.suspend(tx, chain, scope, fromBlock),
      Math.max(fromBlock, leftByRuns ?? Infinity),
    );
  }
}

export function catchUpRequest(chainId: string, addressId: string | null, blocks: BlockRange): RunRequest {
  return addressId === null
    ? { targetType: 'CHAIN', targetId: chainId, ...blocks }
    : { targetType: 'ADDRESS', targetId: addressId, ...blocks };
}
