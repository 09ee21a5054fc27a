import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { advisoryLockSql, type Sql, type Transaction } from '../../platform/database';
import { Problem } from '../../platform/http';
import { RequestedRunsJob } from './run.jobs';
import type { RunDto, TargetType } from './sync-runs.dto';
import { type RunRequest, SyncRunsRepository } from './sync-runs.repository';

/** The way in for runs. */
@Injectable()
export class RunQueue {
  constructor(
    private readonly runs: SyncRunsRepository,
    private readonly worker: RequestedRunsJob,
    private readonly config: Config,
  ) {}

  /** For a run that a user asks for, and can ask for again later. */
  async offer(tx: Transaction, request: RunRequest): Promise<RunDto> {
    await tx.query(advisoryLockSql('runQueue'));
    const joinsActive = await this.anyActive(tx, { [request.targetType]: request.targetId });
    if (!joinsActive && (await this.runs.countActive(tx, false)) >= this.config.runs.maxActive) {
      throw Problem.retryLater(
        429,
        'run_queue_full',
        `${this.config.runs.maxActive} sync runs are queued or running.`,
        10,
      );
    }
    return this.add(tx, request);
  }

  /** For a catch-up that a change owes. It is never refused, or the change would commit with a hole. */
  async add(tx: Transaction, request: RunRequest): Promise<RunDto> {
    const run = await this.runs.request(tx, request);
    tx.afterCommit(() => this.worker.wake());
    return run;
  }

  anyActive(sql: Sql, targets: Partial<Record<TargetType, string>>): Promise<boolean> {
    return this.runs.anyActive(sql, targets);
  }
}
