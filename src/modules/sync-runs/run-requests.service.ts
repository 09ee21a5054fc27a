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
import { AuditLog } from '../audit';
import { ChainsService, UnreadBlocks } from '../chains';
import type { RescanRequestDto } from './api/sync-runs.dto';
import { requestKeyOf, type Run, type RunRequest } from './run';
import { RunQueue } from './run-queue';

@Injectable()
export class RunRequestsService {
  constructor(
    private readonly db: Database,
    private readonly queue: RunQueue,
    private readonly chains: ChainsService,
    private readonly unread: UnreadBlocks,
    private readonly accounts: AccountsService,
    private readonly addresses: AddressesService,
    private readonly audit: AuditLog,
  ) {}

  async syncAccount(caller: Caller, id: string, fromBlock: number | undefined): Promise<Run> {
    await this.accounts.get(id);
    return this.sync(caller, { targetType: 'ACCOUNT', targetId: id, fromBlock, fromOwnBlock: true });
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
    return this.sync(caller, { targetType: 'ADDRESS', targetId: id, fromBlock, fromOwnBlock: true });
  }

  rescan(
    caller: Caller,
    chainId: string,
    { fromBlock, toBlock, deferredOnly }: RescanRequestDto,
  ): Promise<Run> {
    if ((toBlock ?? fromBlock) < fromBlock)
      throw InvalidInputError.at('toBlock', 'must not be below fromBlock');
    return this.chains.withLock(chainId, async (tx, chain) => {
      requireEnabled(chain, chainId);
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
      const run = await (deferredOnly
        ? this.queue.queueCatchUp(tx, request)
        : this.queue.queueIfRoom(tx, { ...request, key: requestKeyOf(fromBlock, toBlock) }));
      return this.recorded(tx, caller, request, run);
    });
  }

  private sync(caller: Caller, request: RunRequest): Promise<Run> {
    const key = requestKeyOf(request.fromBlock);
    return this.db.transactionAt('run queue', async (tx) =>
      this.recorded(tx, caller, request, await this.queue.queueIfRoom(tx, { ...request, key })),
    );
  }

  private async recorded(
    tx: Transaction,
    caller: Caller,
    { fromOwnBlock, ...after }: RunRequest,
    run: Run,
  ): Promise<Run> {
    await this.audit.record(tx, caller, { action: 'sync_run.start', targetId: run.id, after });
    return run;
  }
}
