import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../platform/database';
import { CursorCodec, found, type Page, Problem, UUID } from '../../platform/http';
import { DeliveriesRepository, type DeliveryPosition } from './deliveries.repository';
import { DispatchJob } from './dispatch.job';
import type { DeliveriesQuery, DeliveryDto } from './webhooks.dto';
import { requireEnabled, WebhooksService } from './webhooks.service';

const cursors = new CursorCodec<DeliveryPosition>(
  'deliveries',
  z.tuple([z.int().min(0), z.string().regex(UUID)]),
);

function present({ seq, ...delivery }: DeliveryDto & { seq: number }): DeliveryDto {
  return delivery;
}

@Injectable()
export class DeliveriesService {
  constructor(
    private readonly db: Database,
    private readonly deliveries: DeliveriesRepository,
    private readonly webhooks: WebhooksService,
    private readonly dispatch: DispatchJob,
  ) {}

  async list(query: DeliveriesQuery, webhookId?: string): Promise<Page<DeliveryDto>> {
    if (webhookId !== undefined) await this.webhooks.get(webhookId);
    const rows = await this.deliveries.list(
      this.db,
      webhookId,
      query,
      cursors.decode(query.cursor),
      query.limit + 1,
    );
    return cursors.page(rows, query.limit, (row) => [row.seq, row.webhookId], present);
  }

  async get(id: string): Promise<DeliveryDto> {
    return present(found(await this.deliveries.find(this.db, id), 'delivery'));
  }

  async retry(id: string): Promise<DeliveryDto> {
    requireEnabled(await this.webhooks.get((await this.get(id)).webhookId));
    await this.deliveries.retry(this.db, id);
    const delivery = await this.get(id);
    this.dispatch.wake();
    return delivery;
  }

  async dismiss(id: string): Promise<void> {
    if (await this.deliveries.removeDead(this.db, id)) return;
    throw new Problem(
      409,
      'delivery_not_dead',
      `Only a DEAD delivery can be dismissed, and this one is ${(await this.get(id)).status}.`,
    );
  }
}
