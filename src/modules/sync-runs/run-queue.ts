import { Injectable } from '@nestjs/common';
import { type BlockRange, TooManyRequestsError } from '../../domain';
import { Config } from '../../platform/config';
import { takeAdvisoryLock, type Transaction } from '../../platform/database';
import { requestKeyOf, type Run, type RunPurpose, type RunRequest } from './run';
import { SyncRunsRepository } from './store/sync-runs.repository';
import { RequestedRunsJob } from './worker/run.jobs';

/** Queues a run, or adds the request to the unfinished run that it repeats. A target's catch-ups all share one run. */
@Injectable()
export class RunQueue {
  constructor(
    private readonly runs: SyncRunsRepository,
    private readonly worker: RequestedRunsJob,
    private readonly config: Config,
  ) {}

  /** Refuses the run if the queue is full, since the caller can ask again. */
  async queueIfRoom(tx: Transaction, request: RunRequest): Promise<Run> {
    await takeAdvisoryLock(tx, 'runQueue');
    const joinsActive = await this.runs.hasRequested(tx, request);
    if (!joinsActive && (await this.runs.countActive(tx, false)) >= this.config.runs.maxActive) {
      throw new TooManyRequestsError(
        'run_queue_full',
        `${this.config.runs.maxActive} sync runs are queued or running.`,
        10,
      );
    }
    return this.queue(tx, request, 'REQUESTED');
  }

  /** Queues the catch-up that a change calls for, even if the queue is full. */
  queueCatchUp(tx: Transaction, request: RunRequest): Promise<Run> {
    return this.queue(tx, request, 'CATCH_UP');
  }

  /** Queues a rescan that nobody could ask for again, even if the queue is full. */
  queueRescan(tx: Transaction, chainId: string, blocks: BlockRange): Promise<Run> {
    const key = requestKeyOf(blocks.fromBlock, blocks.toBlock);
    return this.queue(tx, { targetType: 'CHAIN', targetId: chainId, ...blocks, key }, 'REQUESTED');
  }

  private async queue(tx: Transaction, request: RunRequest, purpose: RunPurpose): Promise<Run> {
    const run = await this.runs.request(tx, request, purpose);
    tx.afterCommit(() => this.worker.wake());
    return run;
  }
}
