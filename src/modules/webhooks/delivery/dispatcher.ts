import { Injectable, Logger } from '@nestjs/common';
import { Config } from '../../../platform/config';
import type { Transaction } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import { EventFeed } from '../../feed';
import { DeliveryQueueRepository, type DueDelivery, type Tried } from '../store/delivery-queue.repository';
import { type Endpoint, FAILURES_BEFORE_PROBING, WebhooksRepository } from '../store/webhooks.repository';
import { WebhookMetrics } from '../webhooks.metrics';
import { retryDelayMs } from './retry-schedule';
import { type Sent, WebhookClient } from './webhook-client';

const CONNECTIONS = 16;
const ROUND_SIZE = 500;
/** No new try starts after this, so that a slow receiver's results are saved and its settings are read again. */
const ROUND_MS = 1000;
/** A replica gives an endpoint up after this long, so that replicas take turns at a long backlog. */
const TERM_MS = 5000;

interface Round {
  endpoint: Endpoint;
  due: DueDelivery[];
  results: { delivery: DueDelivery; sent: Sent }[];
}

/** Sends one endpoint what is due to it, in rounds: one transaction saves a round and prepares the next. */
@Injectable()
export class Dispatcher {
  private readonly logger = new Logger(Dispatcher.name);

  constructor(
    private readonly leases: Leases,
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly feed: EventFeed,
    private readonly client: WebhookClient,
    private readonly metrics: WebhookMetrics,
    private readonly config: Config,
  ) {}

  async serve(id: string, lease: Lease, signal: AbortSignal, draining: AbortSignal): Promise<void> {
    const termEnd = Date.now() + TERM_MS;
    let round: Round | undefined;
    do {
      const previous = round;
      round = await this.leases.commit(lease, async (tx) => {
        if (previous) await this.save(tx, previous);
        const next = draining.aborted || Date.now() > termEnd ? undefined : await this.prepare(tx, id);
        if (!next) await this.leases.release(tx, lease);
        return next;
      });
      if (round) await this.send(round, signal, draining);
    } while (round);
  }

  private async prepare(tx: Transaction, id: string): Promise<Round | undefined> {
    const endpoint = await this.webhooks.endpoint(tx, id);
    if (!endpoint?.open) return undefined;
    await this.queue.fanOut(tx, id);

    const untried =
      endpoint.failureStreak < FAILURES_BEFORE_PROBING ? ROUND_SIZE : Number(endpoint.probeIsDue);
    let due = await this.queue.due(tx, id, ROUND_SIZE / 2, untried);
    // A replay fills only the room that new events leave.
    if (endpoint.replaying && due.filter(({ tries }) => tries === 0).length < untried) {
      await this.queue.continueReplay(tx, id, ROUND_SIZE);
      due = await this.queue.due(tx, id, ROUND_SIZE / 2, untried);
    }
    return due.length > 0 ? { endpoint, due, results: [] } : undefined;
  }

  private async send(round: Round, signal: AbortSignal, draining: AbortSignal): Promise<void> {
    const { endpoint, due, results } = round;
    const events = await this.feed.read(due.map(({ eventSeq }) => eventSeq));
    const roundEnd = Date.now() + ROUND_MS;
    const unsent = due.values();
    let failuresInARow = 0;
    let toldToStop = false;

    const work = async (): Promise<void> => {
      for (const delivery of unsent) {
        if (
          toldToStop ||
          failuresInARow >= FAILURES_BEFORE_PROBING ||
          Date.now() > roundEnd ||
          draining.aborted
        )
          return;
        const event = events.get(delivery.eventSeq);
        // Pruned since the round was prepared, because its delivery was dismissed.
        if (!event) continue;
        const sent = await this.client.send(endpoint, event, signal);
        results.push({ delivery, sent });
        failuresInARow = sent.succeeded ? 0 : failuresInARow + 1;
        toldToStop ||= !sent.succeeded && (sent.attempt.status === 410 || sent.retryAfterMs !== undefined);
      }
    };
    // A worker fails only when it is aborted. A try that it cuts short is not counted, and is made again.
    await Promise.allSettled(Array.from({ length: CONNECTIONS }, work));
  }

  private async save(tx: Transaction, { endpoint, results }: Round): Promise<void> {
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
    await this.queue.fanOutAll(tx, id);
    await this.webhooks.disable(tx, id, 'GONE');
    tx.afterCommit(() => this.logger.warn(`The webhook ${id} answered 410, and is disabled`));
  }
}
