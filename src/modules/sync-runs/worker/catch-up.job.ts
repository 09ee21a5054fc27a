import { Injectable } from '@nestjs/common';
import { isReadable, spanOf } from '../../../domain';
import { Config } from '../../../platform/config';
import { Database, type Transaction } from '../../../platform/database';
import { Job } from '../../../platform/jobs';
import { CatchUpSchedule, ChainsService, type DueCatchUp } from '../../chains';
import { backoffMs } from '../backoff';
import { catchUpRequest } from '../catch-ups';
import { SyncRunsRepository } from '../store/sync-runs.repository';
import { AutomaticRunsJob } from './run.jobs';

const TARGETS_AT_ONCE = 50;

/** Starts another run for unread blocks whose last one failed or was cancelled, with backoff, for as long as they are unread. */
@Injectable()
export class CatchUpJob extends Job {
  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly schedule: CatchUpSchedule,
    private readonly runs: SyncRunsRepository,
    private readonly worker: AutomaticRunsJob,
    private readonly config: Config,
  ) {
    super(config.worker.tickMs * 4);
  }

  protected async step(): Promise<boolean> {
    const chainIds = await this.schedule.chainsWithDueBlocks();
    if (chainIds.length === 0) return false;
    const chains = (await this.chains.list(this.db, chainIds)).filter(isReadable);
    // Chains are handled side by side, so that one whose lock is stuck keeps no other from its turn.
    await Promise.all(
      chains.map(({ id }) => this.retryDue(id).catch((error: unknown) => this.report(error))),
    );
    return false;
  }

  private retryDue(chainId: string): Promise<void> {
    return this.chains.withLock(chainId, async (tx) => {
      for (const catchUp of await this.schedule.due(tx, chainId, TARGETS_AT_ONCE))
        await this.retry(tx, chainId, catchUp);
    });
  }

  private async retry(tx: Transaction, chainId: string, catchUp: DueCatchUp): Promise<void> {
    const { addressId, blocks } = catchUp;
    // The run of an address reads one range. The run of a chain can skip what lies between several.
    const requests = (addressId === null ? blocks : [spanOf(blocks)]).map((range) =>
      catchUpRequest(chainId, addressId, range),
    );
    const isUnderWay = await this.runs.isReading(tx, catchUpRequest(chainId, addressId, spanOf(blocks)));
    const attempts = catchUp.attempts + (isUnderWay ? 0 : 1);
    const waitMs = backoffMs(this.config.runs.retry, attempts + 1, Math.random());
    await this.schedule.postpone(tx, chainId, { ...catchUp, attempts }, waitMs);
    if (isUnderWay) return;
    for (const request of requests) await this.runs.request(tx, request, 'CATCH_UP', true);
    tx.afterCommit(() => this.worker.wake());
  }
}
