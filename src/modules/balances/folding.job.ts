import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database';
import { Job } from '../../platform/jobs';
import { BalanceChangesRepository } from './store/balance-changes.repository';

/** Adds the journal of changes to the stored balances. Reads add what is left themselves, so they never wait for it. */
@Injectable()
export class FoldingJob extends Job {
  /** Reports are stored by the replica that takes them. */
  override readonly onEveryReplica = true;

  constructor(
    private readonly db: Database,
    private readonly changes: BalanceChangesRepository,
  ) {
    // The longer the interval, the more changes of one address share a write, and the more each read has to add.
    const everyMs = 5000;
    super(everyMs);
  }

  protected async step(): Promise<boolean> {
    if (!(await this.changes.any(this.db))) return false;
    return this.db.transaction((tx) => this.changes.foldSome(tx));
  }
}
