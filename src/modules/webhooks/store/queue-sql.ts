// Parts of statements about what a webhook still has to be sent.
import { allRowsSql, filterSql, firstRowsSql } from '../../../platform/database';
import { EVENTS_VIEW } from '../../events';

/** First tries and retries each have an index by the time at which they are due. */
export type Tries = '= 0' | '> 0';

/** SQL for a webhook's pending deliveries, those due soonest first. */
export function queuedSql(columns: string, webhookId: string, tries: Tries, condition = 'true'): string {
  return `SELECT ${columns} FROM deliveries WHERE webhook_id = ${webhookId} AND status = 'PENDING' AND tries ${tries} AND ${condition}
    ORDER BY next_attempt_at${tries === '= 0' ? ', event_seq' : ''}`;
}

/** SQL for the time at which the first of them is due. */
export function firstDueSql(webhookId: string, tries: Tries): string {
  return `(${queuedSql('next_attempt_at', webhookId, tries)} LIMIT 1)`;
}

/** SQL for a condition that leads to the index of a webhook's pending and dead deliveries, which is sorted by event. */
export function undeliveredSql(webhookId: string, status: 'PENDING' | 'DEAD'): string {
  return `webhook_id::text = ${webhookId}::uuid::text AND status = '${status}'`;
}

export function deadCountSql(webhookId: string): string {
  const dead = `SELECT FROM deliveries WHERE ${undeliveredSql(webhookId, 'DEAD')} ORDER BY event_seq`;
  return `(SELECT count(*) FROM (${allRowsSql(dead)}) dead)`;
}

/** SQL for whether an event's `type` is among a webhook's types, of which one such as `deposit.*` stands for several. */
export function isWantedSql(eventTypes: string): string {
  return `(${eventTypes} IS NULL OR ${eventTypes} && ARRAY[type, split_part(type, '.', 1) || '.*'])`;
}

/** SQL for the events that the webhook `w` wants and has no delivery of yet, oldest first. */
export const UNQUEUED_EVENTS = `SELECT created_at FROM ${EVENTS_VIEW} event
  WHERE seq > w.fanned_out_seq AND ${filterSql(isWantedSql('w.event_types'))} ORDER BY seq`;

/** SQL for the oldest events that meet a condition on `seq`, with what it takes to queue them. */
export function eventsSql(condition: string, limit: string | number): string {
  return firstRowsSql(
    `SELECT seq, type, transfer_id FROM ${EVENTS_VIEW} event WHERE ${condition} ORDER BY seq`,
    limit,
  );
}
