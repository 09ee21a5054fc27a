import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database';
import { CursorCodec, found, type Page, pageBySequence, type PageQuery, Problem } from '../../platform/http';
import { Shutdown } from '../../platform/jobs';
import { EventFeed } from '../events';
import { DeliveryQueueRepository } from './delivery-queue.repository';
import { DispatchJob, MAX_WEBHOOKS } from './dispatch.job';
import { newSecret } from './signature';
import { WebhookClient } from './webhook-client';
import type {
  CreateWebhookDto,
  ReplayStartedDto,
  TestResultDto,
  UpdateWebhookDto,
  WebhookDto,
  WebhookWithSecretDto,
} from './webhooks.dto';
import { WebhooksRepository } from './webhooks.repository';

const cursors = CursorCodec.bySequence('webhooks');

export function requireEnabled(webhook: WebhookDto): void {
  if (!webhook.enabled)
    throw new Problem(409, 'webhook_disabled', 'The webhook is disabled. Enable it first.');
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly feed: EventFeed,
    private readonly client: WebhookClient,
    private readonly dispatch: DispatchJob,
    private readonly shutdown: Shutdown,
  ) {}

  async create({ url, eventTypes = null }: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    const checkedUrl = await this.client.checkUrl(url);
    if ((await this.webhooks.list(this.db, 0, MAX_WEBHOOKS)).length === MAX_WEBHOOKS) {
      throw new Problem(409, 'too_many_webhooks', `There are ${MAX_WEBHOOKS} webhooks, which is the limit.`);
    }
    const secret = newSecret();
    const { seq } = await this.feed.end(this.db);
    return { ...(await this.webhooks.create(this.db, checkedUrl, eventTypes, secret, seq)), secret };
  }

  async get(id: string): Promise<WebhookDto> {
    return found(await this.webhooks.find(this.db, id), 'webhook');
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<WebhookDto>> {
    return pageBySequence(
      cursors,
      await this.webhooks.list(this.db, cursors.decode(cursor) ?? 0, limit + 1),
      limit,
    );
  }

  async update(id: string, change: UpdateWebhookDto): Promise<WebhookDto> {
    const url = change.url === undefined ? undefined : await this.client.checkUrl(change.url);
    return this.db.transaction(async (tx) => {
      const before = found(await this.webhooks.lock(tx, id), 'webhook');
      const { enabled = before.enabled, eventTypes = before.eventTypes } = change;
      if (before.enabled) await this.queue.fanOutAll(tx, id);
      if (change.enabled === false) await this.webhooks.disable(tx, id, 'MANUAL');
      if (enabled && !before.enabled) await this.webhooks.enable(tx, id, (await this.feed.end(tx)).seq);
      return this.webhooks.update(tx, id, url ?? before.url, eventTypes);
    });
  }

  remove(id: string): Promise<void> {
    return this.db.transaction(async (tx) => {
      found(await this.webhooks.lock(tx, id), 'webhook');
      await this.webhooks.remove(tx, id);
    });
  }

  async rotateSecret(id: string): Promise<WebhookWithSecretDto> {
    const secret = newSecret();
    return { ...found(await this.webhooks.rotateSecret(this.db, id, secret), 'webhook'), secret };
  }

  /** Sends one event that is in no feed, once, and tells how it went. */
  async test(id: string): Promise<TestResultDto> {
    const endpoint = found(await this.webhooks.endpoint(this.db, id), 'webhook');
    const event = { id: randomUUID(), type: 'webhook.test', timestamp: new Date(), data: { webhookId: id } };
    const { succeeded, attempt } = await this.client.send(endpoint, event, this.shutdown.aborted);
    return { ...attempt, succeeded };
  }

  replay(id: string, since: Date): Promise<ReplayStartedDto> {
    return this.db.transaction(async (tx) => {
      requireEnabled(found(await this.webhooks.lock(tx, id), 'webhook'));
      const prunedThrough = await this.queue.beginReplay(tx, id, since);
      tx.afterCommit(() => this.dispatch.wake());
      return {
        since,
        prunedThrough: prunedThrough.getTime() > 0 && prunedThrough >= since ? prunedThrough : null,
      };
    });
  }
}
