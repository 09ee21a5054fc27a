import { Injectable } from '@nestjs/common';
import { firstRowsSql, queryOne, type Transaction } from '../../../platform/database';
import { SharedLook } from '../../../platform/jobs';
import { EVENTS_VIEW } from '../../events';
import { eventsSql, isWantedSql } from './queue-sql';
import { WebhookChoreEntity } from './webhook-chore.entity';

const ROWS_AT_ONCE = 2000;

@Injectable()
export class WebhookChoresRepository {
  constructor(private readonly look: SharedLook) {}

  /** Queues the events up to now. Call it before a webhook is disabled or changes its types, so that it still gets them. */
  async queueEventsSoFar(tx: Transaction, webhookId: string): Promise<void> {
    await tx.query(
      `WITH owed AS (
         INSERT INTO webhook_chores (webhook_id, task, after_seq, through_seq, event_types)
         SELECT id, 'QUEUE', fanned_out_seq, newest, event_types FROM webhooks, (SELECT max(seq) AS newest FROM ${EVENTS_VIEW} event) feed
         WHERE id = $1 AND fanned_out_seq < newest RETURNING through_seq
       ) UPDATE webhooks SET fanned_out_seq = through_seq FROM owed WHERE id = $1`,
      [webhookId],
    );
    await this.runBatch(tx, webhookId);
  }

  /** Deletes a removed webhook's deliveries, leaving to a chore what is too much for one transaction. */
  async deleteDeliveries(tx: Transaction, webhookId: string): Promise<void> {
    await tx.orm((orm) => orm.delete(WebhookChoreEntity, { webhookId }));
    await tx.orm((orm) => orm.insert(WebhookChoreEntity, { webhookId, task: 'DELETE', afterSeq: 0 }));
    await this.runBatch(tx, webhookId);
  }

  webhookIds(): Promise<string[]> {
    return this.look.ids('SELECT DISTINCT webhook_id FROM webhook_chores');
  }

  /** Runs one batch of a webhook's oldest chore. The caller needs the lock on the webhook's row, if there still is one. */
  async runBatch(tx: Transaction, webhookId: string): Promise<void> {
    const [chore] = await tx.query<Pick<WebhookChoreEntity, 'id' | 'task'>>(
      'SELECT id, task FROM webhook_chores WHERE webhook_id = $1 ORDER BY id LIMIT 1 FOR UPDATE',
      [webhookId],
    );
    if (!chore) return;
    const { count, lastSeq } = await queryOne<{ count: number; lastSeq: number }>(
      tx,
      `WITH chore AS (SELECT * FROM webhook_chores WHERE id = $1), ${chore.task === 'QUEUE' ? QUEUE_BATCH : DELETE_BATCH}
       SELECT count(*), max(seq) AS "lastSeq" FROM batch`,
      [chore.id, webhookId],
    );
    if (count < ROWS_AT_ONCE) await tx.orm((orm) => orm.delete(WebhookChoreEntity, { id: chore.id }));
    else await tx.orm((orm) => orm.update(WebhookChoreEntity, { id: chore.id }, { afterSeq: lastSeq }));
  }
}

const QUEUE_BATCH = `batch AS (
    ${eventsSql('seq > (SELECT after_seq FROM chore) AND seq <= (SELECT through_seq FROM chore)', ROWS_AT_ONCE)}
  ), queued AS (
    INSERT INTO deliveries (webhook_id, event_seq, transfer_id)
    SELECT $2, seq, transfer_id FROM batch, chore WHERE ${isWantedSql('event_types')}
    ON CONFLICT (webhook_id, event_seq) DO NOTHING
  )`;

const UNDELETED =
  'SELECT id FROM deliveries WHERE webhook_id = $2 AND event_seq > (SELECT after_seq FROM chore) ORDER BY event_seq';

const DELETE_BATCH = `batch AS (
    DELETE FROM deliveries WHERE id = ANY(ARRAY(${firstRowsSql(UNDELETED, ROWS_AT_ONCE)})) RETURNING event_seq AS seq
  )`;
