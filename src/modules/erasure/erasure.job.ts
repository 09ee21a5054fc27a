import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Job } from '../../platform/jobs';
import { AccountEraser } from '../accounts';
import { ErasureService } from './erasure.service';

/** Finishes erasures whose request was cut short. */
@Injectable()
export class ErasureJob extends Job {
  constructor(
    private readonly eraser: AccountEraser,
    private readonly erasures: ErasureService,
    config: Config,
  ) {
    super(config.worker.tickMs * 40);
  }

  protected async step(): Promise<boolean> {
    const accountIds = await this.eraser.unfinished();
    for (const accountId of accountIds) await this.erasures.step(accountId);
    return accountIds.length > 0;
  }
}
