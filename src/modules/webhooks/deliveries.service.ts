import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database } from '../../platform/database';
import { CursorCodec, isId, isPairOf, isSequenceNumber, type Page } from '../../platform/http';
import { ActionLog } from '../audit';
import type { DeliveriesQuery } from './api/webhooks.dto';
import { DispatchJob } from './delivery/dispatch.job';
import { DeliveriesRepository, type DeliveryPosition } from './store/deliveries.repository';
import type { Delivery } from './webhook';
import { requireEnabledWebhook, WebhooksService } from './webhooks.service';

const cursors = new CursorCodec<DeliveryPosition>('deliveries', isPairOf(isSequenceNumber, isId));

function present({ seq, ...delivery }: Delivery & { seq: number }): Delivery {
  return delivery;
}

@Injectable()
export class DeliveriesService {
  constructor(
    private readonly db: Database,
    private readonly deliveries: DeliveriesRepository,
    private readonly webhooks: WebhooksService,
    private readonly dispatch: DispatchJob,
    private readonly actions: ActionLog,
  ) {}

  async list(query: DeliveriesQuery, webhookId?: string): Promise<Page<Delivery>> {
    if (webhookId !== undefined) await this.webhooks.get(webhookId);
    const rows = await this.deliveries.list(
      this.db,
      { webhookId, status: query.status, transferId: query.transferId },
      cursors.decode(query.cursor),
      query.limit + 1,
    );
    return cursors.page(rows, query.limit, (row) => [row.seq, row.webhookId], present);
  }

  async get(id: string): Promise<Delivery> {
    return present(found(await this.deliveries.find(this.db, id), 'delivery'));
  }

  async retry(caller: Caller, id: string): Promise<Delivery> {
    requireEnabledWebhook(await this.webhooks.get((await this.get(id)).webhookId));
    await this.deliveries.retry(this.db, id);
    this.actions.record(caller, 'delivery.retry', id);
    const delivery = await this.get(id);
    this.dispatch.wake();
    return delivery;
  }

  async dismiss(caller: Caller, id: string): Promise<void> {
    if (!(await this.deliveries.removeDead(this.db, id))) {
      const { status } = await this.get(id);
      throw new ConflictError(
        'delivery_not_dead',
        `Only a DEAD delivery can be dismissed, and this one is ${status}.`,
      );
    }
    this.actions.record(caller, 'delivery.dismiss', id);
  }
}
