import { Injectable } from '@nestjs/common';
import {
  type Caller,
  ConflictError,
  hasProvider,
  InvalidInputError,
  isFollowed,
  requireConfirmedHeight,
  requireEnabled,
} from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { AccountsService, AddressesService } from '../accounts';
import { ActionLog } from '../audit';
import { ChainsService, UnreadBlocks } from '../chains';
import type { RescanRequestDto } from './api/sync-runs.dto';
import type { Run, RunRequest } from './run';
import { RunQueue } from './run-queue';

/** Starts the runs that callers ask for. */
@Injectable()
export class RunRequestsService {
  constructor(
    private readonly db: Database,
    private readonly queue: RunQueue,
    private readonly chains: ChainsService,
    private readonly unread: UnreadBlocks,
    private readonly accounts: AccountsService,
    private readonly addresses: AddressesService,
    private readonly actions: ActionLog,
  ) {}

  async syncAccount(caller: Caller, id: string, fromBlock: number | undefined): Promise<Run> {
    await this.accounts.get(id);
    return this.start(caller, (tx) =>
      this.queue.queueIfRoom(tx, { targetType: 'ACCOUNT', targetId: id, fromBlock, fromOwnBlock: true }),
    );
  }

  async syncAddress(caller: Caller, id: string, fromBlock: number | undefined): Promise<Run> {
    const { chainId } = await this.addresses.get(id);
    const { config } = requireEnabled(await this.chains.find(this.db, chainId), chainId);
    if (!hasProvider(config)) {
      throw new ConflictError(
        'chain_has_no_history',
        `${chainId} is a ${config.provider} chain, so there is nowhere to fetch from.`,
      );
    }
    return this.start(caller, (tx) =>
      this.queue.queueIfRoom(tx, { targetType: 'ADDRESS', targetId: id, fromBlock, fromOwnBlock: true }),
    );
  }

  rescan(
    caller: Caller,
    chainId: string,
    { fromBlock, toBlock, deferredOnly }: RescanRequestDto,
  ): Promise<Run> {
    if ((toBlock ?? fromBlock) < fromBlock)
      throw InvalidInputError.at('toBlock', 'must not be below fromBlock');
    return this.start(caller, async (tx) => {
      const chain = requireEnabled(await this.chains.lock(tx, chainId), chainId);
      if (!isFollowed(chain.config)) {
        throw new ConflictError(
          'chain_not_followed',
          `${chainId} has no blocks to read again. Sync its addresses instead.`,
        );
      }
      // Blocks above the confirmed cursor are left to the follower, which has yet to read them as final.
      const blocks = { fromBlock, toBlock: Math.min(toBlock ?? Infinity, requireConfirmedHeight(chain)) };
      if (fromBlock > (chain.headHeight ?? Infinity))
        throw InvalidInputError.at('fromBlock', `is above the chain's head, ${String(chain.headHeight)}`);
      await this.unread.stopDeferring(tx, chainId, blocks);
      const request: RunRequest = { targetType: 'CHAIN', targetId: chainId, ...blocks };
      return deferredOnly ? this.queue.queueCatchUp(tx, request) : this.queue.queueIfRoom(tx, request);
    });
  }

  private async start(caller: Caller, queue: (tx: Transaction) => Promise<Run>): Promise<Run> {
    const run = await this.db.transaction(queue);
    this.actions.record(caller, 'sync_run.start', run.id);
    return run;
  }
}
