import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { MoreThan, type QueryDeepPartialEntity } from 'typeorm';
import { allRowsSql, msFromNow, queryOne, type Sql, type Transaction } from '../../../platform/database';
import { type Claimed, Leases } from '../../../platform/jobs';
import { EVENTS_VIEW } from '../../events';
import type { Target } from '../delivery/webhook-client';
import { Cipher } from '../secrets/cipher';
import type { DisabledReason, Webhook } from '../webhook';
import { firstDueSql, queuedSql, type Tries } from './queue-sql';
import { WebhookEntity } from './webhook.entity';

/** After this many first tries have failed in a row, new deliveries go out one at a time, as probes. */
export const FAILURES_BEFORE_PROBING = 20;
const PROBE_EVERY_MS = 3000;
const ROTATION_OVERLAP_MS = 24 * 60 * 60 * 1000;

const now = (): string => 'now()';
const later = (ms: number) => (): string => msFromNow(String(ms));

/** A webhook as the worker that serves it sees it. */
export interface Endpoint extends Target {
  id: string;
  /** Whether the endpoint is enabled and not paused. */
  open: boolean;
  failureStreak: number;
  probeIsDue: boolean;
  replaying: boolean;
}

/** Takes and gives URLs and secrets in plain text, however they are stored. */
@Injectable()
export class WebhooksRepository {
  constructor(
    private readonly leases: Leases,
    private readonly cipher: Cipher,
  ) {}

  async create(
    sql: Sql,
    { url, secret, ...fields }: Pick<WebhookEntity, 'url' | 'eventTypes' | 'secret' | 'fannedOutSeq'>,
  ): Promise<Webhook> {
    const id = randomUUID();
    const row = {
      ...fields,
      id,
      url: this.cipher.encrypt(id, url),
      secret: this.cipher.encrypt(id, secret),
      disabledReason: null,
    };
    return this.toWebhook(
      await sql.orm((orm) => orm.save(orm.create(WebhookEntity, row), { transaction: false })),
    );
  }

  async find(sql: Sql, id: string): Promise<Webhook | null> {
    const row = await sql.orm((orm) => orm.findOneBy(WebhookEntity, { id }));
    return row && this.toWebhook(row);
  }

  async lock(tx: Transaction, id: string): Promise<Webhook | null> {
    await tx.query('SELECT FROM webhooks WHERE id = $1 FOR UPDATE', [id]);
    return this.find(tx, id);
  }

  async list(sql: Sql, afterSeq: number, take: number): Promise<{ seq: number; webhook: Webhook }[]> {
    const rows = await sql.orm((orm) =>
      orm.find(WebhookEntity, { where: { seq: MoreThan(afterSeq) }, order: { seq: 'ASC' }, take }),
    );
    return rows.map((row) => ({ seq: row.seq, webhook: this.toWebhook(row) }));
  }

  /** Decrypts every webhook, encrypts again those that are not under the first key, and counts these. */
  async reencrypt(tx: Transaction): Promise<number> {
    let count = 0;
    for (const { id, url, secret, previousSecret } of await tx.orm((orm) =>
      orm.find(WebhookEntity, { order: { seq: 'ASC' } }),
    )) {
      for (const [field, stored] of Object.entries({ url, secret, previousSecret })) {
        if (stored === null) continue;
        const reencrypted = this.cipher.encrypt(id, this.cipher.decrypt(id, stored));
        // The row is matched by the stored value, since another replica may have changed it meanwhile.
        if (!this.cipher.isCurrent(stored))
          await tx.orm((orm) => orm.update(WebhookEntity, { id, [field]: stored }, { [field]: reencrypted }));
      }
      if (!this.cipher.isCurrent(url) || !this.cipher.isCurrent(secret)) count++;
    }
    return count;
  }

  count(sql: Sql): Promise<number> {
    return sql.orm((orm) => orm.count(WebhookEntity));
  }

  async change(tx: Transaction, id: string, url: string, eventTypes: string[] | null): Promise<void> {
    await this.update(tx, id, { url: this.cipher.encrypt(id, url), eventTypes });
    // A change ends the endpoint's pause, since whoever changes it has probably mended it.
    await this.liftPause(tx, id);
  }

  /** The deliveries whose answers asked for the pause have waits of their own, which end with it. */
  async liftPause(tx: Transaction, id: string): Promise<void> {
    const waiting = allRowsSql(queuedSql('id', '$1', '> 0', 'next_attempt_at > now()'));
    await tx.query(
      `UPDATE deliveries SET next_attempt_at = now()
       WHERE id = ANY(ARRAY(${waiting})) AND (SELECT paused_until > now() FROM webhooks WHERE id = $1)`,
      [id],
    );
    await this.update(tx, id, { pausedUntil: now, nextProbeAt: now });
  }

  disable(tx: Transaction, id: string, disabledReason: DisabledReason): Promise<void> {
    return this.update(tx, id, { disabledReason });
  }

  /** The webhook goes on where it stopped, or after `prunedSeq` if the feed has been pruned beyond there. */
  async enable(tx: Transaction, id: string, prunedSeq: number): Promise<void> {
    await tx.query(
      'UPDATE webhooks SET disabled_reason = NULL, fanned_out_seq = greatest(fanned_out_seq, $2) WHERE id = $1',
      [id, prunedSeq],
    );
  }

  rotateSecret(sql: Sql, id: string, secret: string): Promise<void> {
    return this.update(sql, id, {
      secret: this.cipher.encrypt(id, secret),
      previousSecret: () => 'secret',
      previousSecretUntil: later(ROTATION_OVERLAP_MS),
    });
  }

  recordHealth(
    tx: Transaction,
    id: string,
    failureStreak: number,
    probed: boolean,
    pauseMs: number,
  ): Promise<void> {
    return this.update(tx, id, {
      failureStreak,
      pausedUntil: later(pauseMs),
      ...(probed && { nextProbeAt: later(PROBE_EVERY_MS) }),
    });
  }

  async remove(tx: Transaction, id: string): Promise<void> {
    await tx.orm((orm) => orm.delete(WebhookEntity, { id }));
  }

  /** The newest event that every enabled endpoint has queued, and that no replay or chore waits for. Null if none needs any. */
  async lastSeqQueuedByAll(sql: Sql): Promise<number | null> {
    const text = `SELECT least(
      (SELECT min(least(fanned_out_seq, lower(replay_seqs) - 1)) FROM webhooks WHERE disabled_reason IS NULL),
      (SELECT min(after_seq) FROM webhook_chores WHERE task = 'QUEUE')) AS seq`;
    return (await queryOne<{ seq: number | null }>(sql, text)).seq;
  }

  /** Written in SQL, because it compares times on the database's clock, before each round of deliveries. */
  async endpoint(sql: Sql, id: string): Promise<Endpoint | undefined> {
    const [endpoint] = await sql.query<Endpoint>(
      `SELECT id, url, array_remove(ARRAY[secret, CASE WHEN previous_secret_until > now() THEN previous_secret END], NULL) AS secrets,
         disabled_reason IS NULL AND paused_until <= now() AS open, failure_streak AS "failureStreak",
         next_probe_at <= now() AS "probeIsDue", NOT isempty(replay_seqs) AS replaying
       FROM webhooks WHERE id = $1`,
      [id],
    );
    const decrypt = (stored: string): string => this.cipher.decrypt(id, stored);
    return endpoint && { ...endpoint, url: decrypt(endpoint.url), secrets: endpoint.secrets.map(decrypt) };
  }

  /** Leases endpoints that have new events, a due retry, or a first try or a replay that they may be sent. */
  claim(limit: number): Promise<Claimed<{ id: string }>[]> {
    const earliest = (tries: Tries): string => firstDueSql('webhooks.id', tries);
    return this.leases.claim({
      table: 'webhooks',
      where: `disabled_reason IS NULL AND paused_until <= now() AND (
        fanned_out_seq < (SELECT max(seq) FROM ${EVENTS_VIEW} event) OR ${earliest('> 0')} <= now()
        OR ((failure_streak < ${FAILURES_BEFORE_PROBING} OR next_probe_at <= now())
          AND (NOT isempty(replay_seqs) OR ${earliest('= 0')} <= now())))`,
      orderBy: 'seq',
      limit,
    });
  }

  private toWebhook({ id, url, eventTypes, disabledReason, createdAt }: WebhookEntity): Webhook {
    return {
      id,
      url: this.cipher.decrypt(id, url),
      eventTypes,
      enabled: disabledReason === null,
      disabledReason,
      createdAt,
    };
  }

  private async update(sql: Sql, id: string, fields: QueryDeepPartialEntity<WebhookEntity>): Promise<void> {
    await sql.orm((orm) => orm.update(WebhookEntity, { id }, fields));
  }
}
