import { Injectable } from '@nestjs/common';
import type { Sql } from '../../../platform/database';
import { EVENTS_VIEW } from '../../events';
import type { WebhookHealth } from '../webhook';

@Injectable()
export class WebhookHealthRepository {
  /** Lists the webhooks' health, in order of creation. */
  list(sql: Sql): Promise<WebhookHealth[]> {
    const pending = `FROM deliveries WHERE webhook_id = w.id AND status = 'PENDING'`;
    // An untried delivery was due when it was made, and that time is indexed. An event with no delivery yet waits too.
    const waitingSince = `least(
      (SELECT min(next_attempt_at) ${pending} AND tries = 0),
      (SELECT min(created_at) ${pending} AND tries > 0),
      (SELECT created_at FROM ${EVENTS_VIEW} event WHERE w.disabled_reason IS NULL AND seq > w.fanned_out_seq
         AND (w.event_types IS NULL OR type = ANY(w.event_types)) ORDER BY seq LIMIT 1))`;
    return sql.query(
      `SELECT id AS "webhookId", CASE WHEN paused_until > now() THEN paused_until END AS "pausedUntil",
         failure_streak AS "failureStreak", floor(extract(epoch FROM now() - ${waitingSince}))::integer AS "longestWaitSeconds",
         (SELECT count(*) FROM deliveries WHERE webhook_id = w.id AND status = 'DEAD') AS "deadDeliveries"
       FROM webhooks w ORDER BY seq`,
    );
  }
}
