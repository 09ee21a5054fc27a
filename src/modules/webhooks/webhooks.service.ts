import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Caller, ConflictError, found, InvalidInputError } from '../../domain';
import { Database, type Transaction } from '../../platform/database';
import { type Page, type PageQuery, SequenceCursors } from '../../platform/http';
import { Shutdown } from '../../platform/jobs';
import { type Action, AuditLog, changedFields } from '../audit';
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
import { hasHiddenPath, originOnly } from './secrets/redaction';
import { DeliveryQueueRepository } from './store/delivery-queue.repository';
import { WebhookChoresRepository } from './store/webhook-chores.repository';
import { WebhooksRepository } from './store/webhooks.repository';
import type { Webhook } from './webhook';
import { WebhookChoresJob } from './webhook-chores.job';

const cursors = new SequenceCursors('webhooks');

export function requireEnabledWebhook(webhook: Webhook): void {
  if (!webhook.enabled)
    throw new ConflictError('webhook_disabled', 'The webhook is disabled. Enable it first.');
}

function shownTo({ isAdmin }: Caller, webhook: Webhook): Webhook {
  return isAdmin ? webhook : { ...webhook, url: originOnly(webhook.url) };
}

function auditedFields({ url, ...fields }: Partial<Webhook>): object {
  return { ...fields, url: url && originOnly(url) };
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly chores: WebhookChoresRepository,
    private readonly choresJob: WebhookChoresJob,
    private readonly events: EventLog,
    private readonly retention: EventRetention,
    private readonly client: WebhookClient,
    private readonly dispatch: DispatchJob,
    private readonly shutdown: Shutdown,
    private readonly audit: AuditLog,
  ) {}

  async create(caller: Caller, { url, eventTypes = null }: CreateWebhookDto): Promise<WebhookWithSecretDto> {
    const fields = { url: await this.client.checkUrl(url), eventTypes, secret: newSecret() };
    return this.db.transaction(async (tx) => {
      if ((await this.webhooks.count(tx)) >= MAX_WEBHOOKS)
        throw new ConflictError(
          'too_many_webhooks',
          `There are ${MAX_WEBHOOKS} webhooks, which is the limit.`,
        );
      const webhook = await this.webhooks.create(tx, {
        ...fields,
        fannedOutSeq: (await this.events.end(tx)).seq,
      });
      await this.audit.record(tx, caller, {
        action: 'webhook.create',
        targetId: webhook.id,
        after: auditedFields(webhook),
      });
      return { ...shownTo(caller, webhook), secret: fields.secret };
    });
  }

  async get(caller: Caller, id: string): Promise<Webhook> {
    return shownTo(caller, found(await this.webhooks.find(this.db, id), 'webhook'));
  }

  async list(caller: Caller, { cursor, limit }: PageQuery): Promise<Page<Webhook>> {
    const rows = await this.webhooks.list(this.db, cursors.decode(cursor) ?? 0, limit + 1);
    return cursors.pageOf(rows, limit, ({ webhook }) => shownTo(caller, webhook));
  }

  async update(caller: Caller, id: string, change: UpdateWebhookDto): Promise<Webhook> {
    const url = change.url === undefined ? undefined : await this.client.checkUrl(change.url);
    return this.change(caller, id, async (tx, old, record) => {
      const { enabled = old.enabled, eventTypes = old.eventTypes } = change;
      if (old.enabled && (!enabled || change.eventTypes !== undefined))
        await this.chores.queueEventsSoFar(tx, id);
      if (change.enabled === false) await this.webhooks.disable(tx, id, 'MANUAL');
      if (enabled && !old.enabled)
        await this.webhooks.enable(tx, id, (await this.retention.blockPruning(tx)).seq);
      // A caller who sends back the URL as it was shown, without its path, does not mean to change it.
      const keepsUrl = url === undefined || change.url === originOnly(old.url);
      if (!keepsUrl && hasHiddenPath(change.url ?? url))
        throw InvalidInputError.at('url', 'must have its real path, and not the sign that hides one');
      await this.webhooks.change(tx, id, keepsUrl ? old.url : url, eventTypes);
      tx.afterCommit(() => this.choresJob.wake());

      const webhook = found(await this.webhooks.find(tx, id), 'webhook');
      const { before, after } = changedFields(old, webhook);
      await record({ action: 'webhook.update', before: auditedFields(before), after: auditedFields(after) });
      return shownTo(caller, webhook);
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    return this.change(caller, id, async (tx, webhook, record) => {
      await this.webhooks.remove(tx, id);
      await this.chores.deleteDeliveries(tx, id);
      tx.afterCommit(() => this.choresJob.wake());
      await record({ action: 'webhook.remove', before: auditedFields(webhook) });
    });
  }

  rotateSecret(caller: Caller, id: string): Promise<WebhookWithSecretDto> {
    return this.change(caller, id, async (tx, webhook, record) => {
      const secret = newSecret();
      await this.webhooks.rotateSecret(tx, id, secret);
      await record({ action: 'webhook.rotate_secret' });
      return { ...shownTo(caller, webhook), secret };
    });
  }

  /** Sends one event that is in no feed, once, and tells how it went. */
  async test(caller: Caller, id: string): Promise<TestResultDto> {
    const endpoint = found(await this.webhooks.endpoint(this.db, id), 'webhook');
    await this.audit.recordAlone(caller, { action: 'webhook.test', targetId: id });
    const event = { id: randomUUID(), type: 'webhook.test', timestamp: new Date(), data: { webhookId: id } };
    const { succeeded, attempt } = await this.client.send(endpoint, event, this.shutdown.aborted);
    return { ...attempt, succeeded };
  }

  replay(caller: Caller, id: string, since: Date): Promise<ReplayStartedDto> {
    return this.change(caller, id, async (tx, webhook, record) => {
      requireEnabledWebhook(webhook);
      // Once the replay is stored, pruning stops short of it.
      const { createdAt: prunedThrough } = await this.retention.blockPruning(tx);
      await this.queue.beginReplay(tx, id, since);
      tx.afterCommit(() => this.dispatch.wake());
      await record({ action: 'webhook.replay', after: { since } });
      return {
        since,
        prunedThrough: prunedThrough.getTime() > 0 && prunedThrough >= since ? prunedThrough : null,
      };
    });
  }

  /** Runs `work` with the webhook's row locked, which keeps its worker out. */
  private change<T>(
    caller: Caller,
    id: string,
    work: (tx: Transaction, before: Webhook, record: (action: Action) => Promise<void>) => Promise<T>,
  ): Promise<T> {
    return this.db.transactionAt(`webhook ${id}`, async (tx) => {
      const before = found(await this.webhooks.lock(tx, id), 'webhook');
      return work(tx, before, (action) => this.audit.record(tx, caller, { ...action, targetId: id }));
    });
  }
}
