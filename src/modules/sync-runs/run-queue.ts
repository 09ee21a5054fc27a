import { Injectable } from '@nestjs/common';
import { TooManyRequestsError } from '../../domain';
import { Config } from '../../platform/config';
import { type Sql, takeAdvisoryLock, type Transaction } from '../../platform/database';
import type { Run, TargetType } from './run';
import { type RunRequest, SyncRunsRepository } from './store/sync-runs.repository';
import { RequestedRunsJob } from './worker/run.jobs';

/** Queues a run, or adds the request to its target's unfinished run. */
@Injectable()
export class RunQueue {
  constructor(
    private readonly runs: SyncRunsRepository,
    private readonly worker: RequestedRunsJob,
    private readonly config: Config,
  ) {}

  /** For a run that a caller asks for, and can ask for again if the queue is full. */
  async queueIfRoom(tx: Transaction, request: RunRequest): Promise<Run> {
    await takeAdvisoryLock(tx, 'runQueue');
    const joinsActive = await this.anyActive(tx, { [request.targetType]: request.targetId });
    if (!joinsActive && (await this.runs.countActive(tx, false)) >= this.config.runs.maxActive) {
      throw new TooManyRequestsError(
        'run_queue_full',
        `${this.config.runs.maxActive} sync runs are queued or running.`,
        10,
      );
    }
    return this.queue(tx, request);
  }

  /** For the catch-up that a change calls for. It is never refused, or the change would leave blocks unread. */
  queueCatchUp(tx: Transaction, request: RunRequest): Promise<Run> {
    return this.queue(tx, request);
  }

  /** Whether one of these targets has an unfinished run that is not automatic. */
  anyActive(sql: Sql, targets: Partial<Record<TargetType, string>>): Promise<boolean> {
    return this.runs.anyActive(sql, targets);
  }

  private async queue(tx: Transaction, request: RunRequest): Promise<Run> {
    const run = await this.runs.request(tx, request);
    tx.afterCommit(() => this.worker.wake());
    return run;
  }
}
