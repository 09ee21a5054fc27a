import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { CursorCodec, isId, isPairOf, isSequenceNumber, type Page } from '../../platform/http';
import { AuditLog } from '../audit';
import type { DeliveriesQuery } from './api/webhooks.dto';
import { DispatchJob } from './delivery/dispatch.job';
import { DeliveriesRepository, type DeliveryPosition } from './store/deliveries.repository';
import { WebhookHealthRepository } from './store/webhook-health.repository';
import { WebhooksRepository } from './store/webhooks.repository';
import type { Delivery, WebhookHealth } from './webhook';
import { requireEnabledWebhook } from './webhooks.service';

const RETRIES_AT_ONCE = 2000;

const cursors = new CursorCodec<DeliveryPosition>('deliveries', isPairOf(isSequenceNumber, isId));

function present({ seq, ...delivery }: Delivery & { seq: number }): Delivery {
  return delivery;
}

function auditedFields({ webhookId, eventId, eventType, transferId, status }: Delivery): object {
  return { webhookId, eventId, eventType, transferId, status };
}

@Injectable()
export class DeliveriesService {
  constructor(
    private readonly db: Database,
    private readonly deliveries: DeliveriesRepository,
    private readonly webhooks: WebhooksRepository,
    private readonly webhookHealth: WebhookHealthRepository,
    private readonly dispatch: DispatchJob,
    private readonly audit: AuditLog,
  ) {}

  async list(query: DeliveriesQuery, webhookId?: string): Promise<Page<Delivery>> {
    if (webhookId !== undefined) found(await this.webhooks.find(this.db, webhookId), 'webhook');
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

  health(): Promise<WebhookHealth[]> {
    return this.webhookHealth.list(this.db);
  }

  async retry(caller: Caller, id: string): Promise<Delivery> {
    const before = await this.get(id);
    await this.withPauseLifted(before.webhookId, async (tx) => {
      await this.deliveries.retry(tx, id);
      await this.audit.record(tx, caller, {
        action: 'delivery.retry',
        targetId: id,
        before: auditedFields(before),
        after: auditedFields({ ...before, status: 'PENDING' }),
      });
    });
    const delivery = await this.get(id);
    this.dispatch.wake();
    return delivery;
  }

  /** Works in batches, so that the endpoint's worker is never locked out for long. Gives how many it retried. */
  async retryDead(caller: Caller, webhookId: string): Promise<number> {
    let retried = 0;
    let seqs: number[] = [];
    do {
      // A delivery may die again meanwhile, so each batch goes on behind the last.
      const afterSeq = seqs.at(-1) ?? 0;
      seqs = await this.withPauseLifted(webhookId, async (tx) => {
        if (afterSeq === 0)
          await this.audit.record(tx, caller, { action: 'webhook.retry_dead', targetId: webhookId });
        return this.deliveries.retryDead(tx, webhookId, afterSeq, RETRIES_AT_ONCE);
      });
      retried += seqs.length;
    } while (seqs.length > 0);
    this.dispatch.wake();
    return retried;
  }

  /** Drops what receivers answered about an account's transfers, since that may repeat its reference. */
  eraseResponses(accountId: string): Promise<void> {
    return this.deliveries.eraseResponses(this.db, accountId);
  }

  /** Drops what receivers answered to these events. */
  eraseResponsesTo(tx: Transaction, eventSeqs: number[]): Promise<void> {
    return this.deliveries.eraseResponsesTo(tx, eventSeqs);
  }

  async dismiss(caller: Caller, id: string): Promise<void> {
    const before = await this.get(id);
    await this.db.transactionAt(`webhook ${before.webhookId}`, async (tx) => {
      if (!(await this.deliveries.removeDead(tx, id))) {
        const { status } = found(await this.deliveries.find(tx, id), 'delivery');
        throw new ConflictError(
          'delivery_not_dead',
          `Only a DEAD delivery can be dismissed, and this one is ${status}.`,
        );
      }
      await this.audit.record(tx, caller, {
        action: 'delivery.dismiss',
        targetId: id,
        before: auditedFields({ ...before, status: 'DEAD' }),
      });
    });
  }

  /** Whoever asks for a retry wants it now, whatever the receiver asked for earlier. */
  private withPauseLifted<T>(webhookId: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.db.transactionAt(`webhook ${webhookId}`, async (tx) => {
      requireEnabledWebhook(found(await this.webhooks.lock(tx, webhookId), 'webhook'));
      await this.webhooks.liftPause(tx, webhookId);
      return work(tx);
    });
  }
}
