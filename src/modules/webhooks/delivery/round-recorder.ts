import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../../platform/config';
import type { Transaction } from '../../../platform/database';
import { DeliveryQueueRepository, type Tried } from '../store/delivery-queue.repository';
import { WebhookChoresRepository } from '../store/webhook-chores.repository';
import { type Endpoint, FAILURES_BEFORE_PROBING, WebhooksRepository } from '../store/webhooks.repository';
import { WebhookMetrics } from '../webhooks.metrics';
import { retryDelayMs } from './retry-schedule';
import type { Round } from './round';

/** Stores a round's tries, and what they show of the endpoint's health. */
@Injectable()
export class RoundRecorder {
  private readonly logger = new Logger(RoundRecorder.name);

  constructor(
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly chores: WebhookChoresRepository,
    private readonly metrics: WebhookMetrics,
    private readonly config: Config,
  ) {}

  async record(tx: Transaction, { endpoint, results }: Round): Promise<void> {
    const tried = results.map(
      ({ delivery: { id, tries }, sent: { succeeded, attempt, retryAfterMs } }): Tried => {
        const retryInMs = succeeded
          ? null
          : retryDelayMs(this.config.webhooks.retryScheduleMs, tries + 1, retryAfterMs, Math.random());
        return {
          id,
          attempt,
          retryInMs,
          status: succeeded ? 'DELIVERED' : retryInMs === null ? 'DEAD' : 'PENDING',
        };
      },
    );
    const failures = results.filter(({ sent }) => !sent.succeeded);
    const streak = results.reduce(
      (count, { delivery, sent }) => (sent.succeeded ? 0 : count + Number(delivery.tries === 0)),
      endpoint.failureStreak,
    );
    await this.queue.record(tx, tried);
    const isBack = endpoint.failureStreak >= FAILURES_BEFORE_PROBING && streak < FAILURES_BEFORE_PROBING;
    if (isBack) await this.queue.bringRetriesForward(tx, endpoint.id);

    const pauseMs = Math.max(0, ...failures.map(({ sent }) => sent.retryAfterMs ?? 0));
    const probed = failures.some(({ delivery }) => delivery.tries === 0);
    if (failures.length > 0 || streak !== endpoint.failureStreak)
      await this.webhooks.recordHealth(tx, endpoint.id, streak, probed, pauseMs);
    if (failures.some(({ sent }) => sent.attempt.status === 410)) await this.disableGone(tx, endpoint);

    tx.afterCommit(() => {
      this.metrics.attempts.inc({ result: 'succeeded' }, results.length - failures.length);
      this.metrics.attempts.inc({ result: 'failed' }, failures.length);
    });
  }

  private async disableGone(tx: Transaction, { id, url }: Endpoint): Promise<void> {
    const current = await this.webhooks.find(tx, id);
    // The answer may be from a URL that the endpoint has just been moved away from.
    if (current?.disabledReason !== null || current.url !== url) return;
    await this.chores.queueEventsSoFar(tx, id);
    await this.webhooks.disable(tx, id, 'GONE');
    tx.afterCommit(() => this.logger.warn(`The webhook ${id} answered 410, and is disabled`));
  }
}
