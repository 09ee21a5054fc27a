import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database';
import { CatchUpScheduleRepository } from '../store/catch-up-schedule.repository';
import type { DueCatchUp } from './unread';

/** Says when unread blocks need another run. */
@Injectable()
export class CatchUpSchedule {
  constructor(private readonly schedule: CatchUpScheduleRepository) {}

  chainsWithDueBlocks(): Promise<string[]> {
    return this.schedule.chainsWithDueBlocks();
  }

  /** The caller has locked the chain, and must postpone each catch-up that it gets. */
  due(tx: Transaction, chainId: string, limit: number): Promise<DueCatchUp[]> {
    return this.schedule.due(tx, chainId, limit);
  }

  /** Also stores the catch-up's `attempts`. */
  postpone(tx: Transaction, chainId: string, catchUp: DueCatchUp, ms: number): Promise<void> {
    return this.schedule.postpone(tx, chainId, catchUp, ms);
  }
}
