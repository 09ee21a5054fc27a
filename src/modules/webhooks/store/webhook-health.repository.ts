import { Injectable } from '@nestjs/common';
import { allRowsSql, type Sql } from '../../../platform/database';
import type { WebhookHealth } from '../webhook';
import { deadCountSql, firstDueSql, queuedSql, UNQUEUED_EVENTS } from './queue-sql';

@Injectable()
export class WebhookHealthRepository {
  /** Lists the webhooks' health, in order of creation. */
  list(sql: Sql): Promise<WebhookHealth[]> {
    // An untried delivery was due when it was made, and that time is indexed. An event with no delivery yet waits too.
    const waitingSince = `least(
      ${firstDueSql('w.id', '= 0')},
      (SELECT min(created_at) FROM (${allRowsSql(queuedSql('created_at', 'w.id', '> 0'))}) retries),
      CASE WHEN w.disabled_reason IS NULL THEN (${UNQUEUED_EVENTS} LIMIT 1) END)`;
    return sql.query(
      `SELECT id AS "webhookId", CASE WHEN paused_until > now() THEN paused_until END AS "pausedUntil",
         failure_streak AS "failureStreak", floor(extract(epoch FROM now() - ${waitingSince}))::integer AS "longestWaitSeconds",
         ${deadCountSql('w.id')} AS "deadDeliveries"
       FROM webhooks w ORDER BY seq`,
    );
  }
}
