import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { Job } from '../../platform/jobs';
import { WebhookChoresRepository } from './store/webhook-chores.repository';
import { WebhooksRepository } from './store/webhooks.repository';

/** Works off what changes of webhooks have left to do, a batch at a time. */
@Injectable()
export class WebhookChoresJob extends Job {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksRepository,
    private readonly chores: WebhookChoresRepository,
    config: Config,
  ) {
    super(config.worker.tickMs * 8);
  }

  protected async step(): Promise<boolean> {
    const ids = await this.chores.webhookIds();
    for (const id of ids) {
      await this.db.transactionAt(`webhook ${id}`, async (tx) => {
        await this.webhooks.lock(tx, id);
        await this.chores.runBatch(tx, id);
      });
    }
    return ids.length > 0;
  }
}
