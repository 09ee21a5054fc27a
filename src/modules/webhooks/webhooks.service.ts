import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found } from '../../domain';
import { Database, type Sql, type Transaction } from '../../platform/database';
import { CursorCodec, type Page, type PageQuery } from '../../platform/http';
import { Shutdown } from '../../platform/jobs';
import { ActionLog } from '../audit';
import { EventLog, EventRetention } from '../events';
import type {
  CreateWebhookDto,
  ReplayStartedDto,
  TestResultDto,
  UpdateWebhookDto,
  WebhookWithSecretDto,
} from './api/webhooks.dto';
import { DispatchJob, MAX_WEBHOOKS } from './delivery/dispatch.job';
import { newSecret } from './delivery/signature';
import { WebhookClient } from './delivery/webhook-client';
import { DeliveryQueueRepository } from './store/delivery-queue.repository';
import type { WebhookEntity } from './store/webhook.entity';
import { WebhooksRepository } from './store/webhooks.repository';
import type { Webhook } from './webhook';

const cursors = CursorCodec.bySequence('webhooks');

export function requireEnabledWebhook(webhook: Webhook): void {
  if (!webhook.enabled)
    throw new ConflictError('webhook_disabled', 'The webhook is disabled. Enable it first.');
}

function toWebhook({ id, url, eventTypes, disabledReason, createdAt }: WebhookEntity): Webhook {
  return { id, url, eventTypes, enabled: disabledReason === null, disabledReason, createdAt };
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly events: EventLog,
    private readonly retention: EventRetention,
    private readonly client: WebhookClient,
    private readonly dispatch: DispatchJob,
    private readonly shutdown: Shutdown,
    private readonly actions: ActionLog,
  ) {}

  async create(caller: Caller, { url, eventTypes = null }: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    const checkedUrl = await this.client.checkUrl(url);
    if ((await this.webhooks.count(this.db)) >= MAX_WEBHOOKS) {
      throw new ConflictError('too_many_webhooks', `There are ${MAX_WEBHOOKS} webhooks, which is the limit.`);
    }
    const secret = newSecret();
    const { seq } = await this.events.end(this.db);
    const row = await this.webhooks.create(this.db, {
      url: checkedUrl,
      eventTypes,
      secret,
      fannedOutSeq: seq,
    });
    this.actions.record(caller, 'webhook.create', row.id);
    return { ...toWebhook(row), secret };
  }

  async get(id: string, sql: Sql = this.db): Promise<Webhook> {
    return toWebhook(found(await this.webhooks.find(sql, id), 'webhook'));
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<Webhook>> {
    const rows = await this.webhooks.list(this.db, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.page(rows, limit, (row) => row.seq, toWebhook);
  }

  async update(caller: Caller, id: string, change: UpdateWebhookDto): Promise<Webhook> {
    const url = change.url === undefined ? undefined : await this.client.checkUrl(change.url);
    return this.change(caller, 'webhook.update', id, async (tx, before) => {
      const { enabled = before.enabled, eventTypes = before.eventTypes } = change;
      if (before.enabled) await this.queue.fanOutAll(tx, id);
      if (change.enabled === false) await this.webhooks.disable(tx, id, 'MANUAL');
      if (enabled && !before.enabled) await this.webhooks.enable(tx, id, (await this.events.end(tx)).seq);
      await this.webhooks.change(tx, id, url ?? before.url, eventTypes);
      return this.get(id, tx);
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    return this.change(caller, 'webhook.remove', id, (tx) => this.webhooks.remove(tx, id));
  }

  rotateSecret(caller: Caller, id: string): Promise<WebhookWithSecretDto> {
    return this.change(caller, 'webhook.rotate_secret', id, async (tx, webhook) => {
      const secret = newSecret();
      await this.webhooks.rotateSecret(tx, id, secret);
      return { ...webhook, secret };
    });
  }

  /** Sends one event that is in no feed, once, and tells how it went. */
  async test(caller: Caller, id: string): Promise<TestResultDto> {
    const endpoint = found(await this.webhooks.endpoint(this.db, id), 'webhook');
    const event = { id: randomUUID(), type: 'webhook.test', timestamp: new Date(), data: { webhookId: id } };
    const { succeeded, attempt } = await this.client.send(endpoint, event, this.shutdown.aborted);
    this.actions.record(caller, 'webhook.test', id);
    return { ...attempt, succeeded };
  }

  replay(caller: Caller, id: string, since: Date): Promise<ReplayStartedDto> {
    return this.change(caller, 'webhook.replay', id, async (tx, webhook) => {
      requireEnabledWebhook(webhook);
      // Once the replay is stored, pruning stops short of it.
      const { createdAt: prunedThrough } = await this.retention.holdOffPruning(tx);
      await this.queue.beginReplay(tx, id, since);
      tx.afterCommit(() => this.dispatch.wake());
      return {
        since,
        prunedThrough: prunedThrough.getTime() > 0 && prunedThrough >= since ? prunedThrough : null,
      };
    });
  }

  /** Runs `work` with the webhook's row locked, which keeps its worker out. */
  private change<T>(
    caller: Caller,
    action: string,
    id: string,
    work: (tx: Transaction, before: Webhook) => Promise<T>,
  ): Promise<T> {
    return this.db.transaction(async (tx) => {
      const before = toWebhook(found(await this.webhooks.lock(tx, id), 'webhook'));
      tx.afterCommit(() => this.actions.record(caller, action, id));
      return work(tx, before);
    });
  }
}
