import { Injectable } from '@nestjs/common';
import { msFromNow, queryOne, type Sql, type Transaction } from '../../platform/database';
import { type Claimed, Leases } from '../../platform/jobs';
import type { Target } from './webhook-client';
import type { WebhookDto } from './webhooks.dto';

const VIEW = `id, url, event_types AS "eventTypes", disabled_reason IS NULL AS enabled,
  disabled_reason AS "disabledReason", created_at AS "createdAt"`;

/** After this many first tries have failed in a row, new deliveries go out one at a time, as probes. */
export const FAILURES_BEFORE_PROBING = 20;
const PROBE_EVERY_MS = 3000;
const ROTATION_OVERLAP_MS = 24 * 60 * 60 * 1000;

export interface Endpoint extends Target {
  id: string;
  /** Enabled, and not told to wait. */
  open: boolean;
  failureStreak: number;
  probeIsDue: boolean;
  replaying: boolean;
}

@Injectable()
export class WebhooksRepository {
  constructor(private readonly leases: Leases) {}

  create(
    sql: Sql,
    url: string,
    eventTypes: string[] | null,
    secret: string,
    afterSeq: number,
  ): Promise<WebhookDto> {
    return queryOne(
      sql,
      `INSERT INTO webhooks (url, event_types, secret, fanned_out_seq) VALUES ($1, $2, $3, $4) RETURNING ${VIEW}`,
      [url, eventTypes, secret, afterSeq],
    );
  }

  async find(sql: Sql, id: string): Promise<WebhookDto | undefined> {
    return (await sql.query<WebhookDto>(`SELECT ${VIEW} FROM webhooks WHERE id = $1`, [id]))[0];
  }

  async lock(tx: Transaction, id: string): Promise<WebhookDto | undefined> {
    return (await tx.query<WebhookDto>(`SELECT ${VIEW} FROM webhooks WHERE id = $1 FOR UPDATE`, [id]))[0];
  }

  list(sql: Sql, after: number, limit: number): Promise<(WebhookDto & { seq: number })[]> {
    return sql.query(`SELECT seq, ${VIEW} FROM webhooks WHERE seq > $1 ORDER BY seq LIMIT $2`, [
      after,
      limit,
    ]);
  }

  /** Whoever changes an endpoint has probably mended it, so its past failures are forgotten. */
  update(tx: Transaction, id: string, url: string, eventTypes: string[] | null): Promise<WebhookDto> {
    return queryOne(
      tx,
      `UPDATE webhooks SET url = $2, event_types = $3, paused_until = now(), next_probe_at = now() WHERE id = $1 RETURNING ${VIEW}`,
      [id, url, eventTypes],
    );
  }

  async disable(tx: Transaction, id: string, reason: 'MANUAL' | 'GONE'): Promise<void> {
    await tx.query(`UPDATE webhooks SET disabled_reason = $2, replay_seqs = 'empty' WHERE id = $1`, [
      id,
      reason,
    ]);
  }

  async enable(tx: Transaction, id: string, afterSeq: number): Promise<void> {
    await tx.query('UPDATE webhooks SET disabled_reason = NULL, fanned_out_seq = $2 WHERE id = $1', [
      id,
      afterSeq,
    ]);
  }

  async rotateSecret(sql: Sql, id: string, secret: string): Promise<WebhookDto | undefined> {
    const [webhook] = await sql.query<WebhookDto>(
      `UPDATE webhooks SET secret = $2, previous_secret = secret, previous_secret_until = ${msFromNow('$3')}
       WHERE id = $1 RETURNING ${VIEW}`,
      [id, secret, ROTATION_OVERLAP_MS],
    );
    return webhook;
  }

  async remove(tx: Transaction, id: string): Promise<void> {
    await tx.query('DELETE FROM deliveries WHERE webhook_id = $1', [id]);
    await tx.query('DELETE FROM webhooks WHERE id = $1', [id]);
  }

  async endpoint(sql: Sql, id: string): Promise<Endpoint | undefined> {
    const [endpoint] = await sql.query<Endpoint>(
      `SELECT id, url, array_remove(ARRAY[secret, CASE WHEN previous_secret_until > now() THEN previous_secret END], NULL) AS secrets,
         disabled_reason IS NULL AND paused_until <= now() AS open, failure_streak AS "failureStreak",
         next_probe_at <= now() AS "probeIsDue", NOT isempty(replay_seqs) AS replaying
       FROM webhooks WHERE id = $1`,
      [id],
    );
    return endpoint;
  }

  /** Leases endpoints that have something to do. Each has its own worker, so none waits for another. */
  claim(limit: number): Promise<Claimed<{ id: string }>[]> {
    const earliest = (tries: string): string =>
      `(SELECT min(next_attempt_at) FROM deliveries WHERE webhook_id = webhooks.id AND status = 'PENDING' AND tries ${tries})`;
    return this.leases.claim({
      table: 'webhooks',
      where: `disabled_reason IS NULL AND paused_until <= now() AND (
        fanned_out_seq < (SELECT max(seq) FROM events) OR ${earliest('> 0')} <= now()
        OR ((failure_streak < ${FAILURES_BEFORE_PROBING} OR next_probe_at <= now())
          AND (NOT isempty(replay_seqs) OR ${earliest('= 0')} <= now())))`,
      orderBy: 'seq',
      limit,
    });
  }

  async recordHealth(
    tx: Transaction,
    id: string,
    failureStreak: number,
    probed: boolean,
    pauseMs: number,
  ): Promise<void> {
    await tx.query(
      `UPDATE webhooks SET failure_streak = $2, paused_until = ${msFromNow('$4')},
         next_probe_at = CASE WHEN $3 THEN ${msFromNow(String(PROBE_EVERY_MS))} ELSE next_probe_at END
       WHERE id = $1`,
      [id, failureStreak, probed, pauseMs],
    );
  }
}
