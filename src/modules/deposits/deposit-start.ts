import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { AuditLog } from '../audit';
import { DepositStartRepository } from './store/deposit-start.repository';

/** A database that had accounts before they had roles makes no deposits until an admin starts them. Nothing undoes a start. */
@Injectable()
export class DepositStart {
  private isStarted = false;

  constructor(
    private readonly db: Database,
    private readonly repository: DepositStartRepository,
    private readonly audit: AuditLog,
  ) {}

  /** The answer stands until the transaction ends, since a start waits for those that were told no. */
  async hasStartedFor(tx: Transaction): Promise<boolean> {
    if (!this.isStarted && !(await this.repository.lockIfWaiting(tx))) this.isStarted = true;
    return this.isStarted;
  }

  async hasStarted(): Promise<boolean> {
    return this.isStarted || !(await this.repository.isWaiting(this.db));
  }

  async requireStarted(): Promise<void> {
    if (await this.hasStarted()) return;
    throw new ConflictError(
      'deposits_not_started',
      'This database is from before accounts had roles. Set the roles of your own accounts, and then POST /deposits/start.',
    );
  }

  start(caller: Caller): Promise<void> {
    return this.db.transactionAt('start of deposits', async (tx) => {
      if (await this.repository.start(tx)) await this.audit.record(tx, caller, { action: 'deposits.start' });
    });
  }
}
