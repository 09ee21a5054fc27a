import type { PublishedEvent } from '../../events';
import type { DueDelivery } from '../store/delivery-queue.repository';
import { type Endpoint, FAILURES_BEFORE_PROBING } from '../store/webhooks.repository';
import type { Sent } from './webhook-client';

const CONNECTIONS = 16;
/** No new try starts after this long, so that a slow receiver's results are saved and its settings are read again. */
const ROUND_MS = 1000;

/** Deliveries to one endpoint that are read, sent and recorded together. */
export class Round {
  readonly results: { delivery: DueDelivery; sent: Sent }[] = [];
  private readonly endsAtMs = Date.now() + ROUND_MS;

  constructor(
    readonly endpoint: Endpoint,
    readonly due: DueDelivery[],
    private readonly events: Map<number, PublishedEvent>,
  ) {}

  /** Whether every delivery was sent and accepted. */
  get allSucceeded(): boolean {
    return this.results.length === this.due.length && this.results.every(({ sent }) => sent.succeeded);
  }

  async send(post: (event: PublishedEvent) => Promise<Sent>, draining: AbortSignal): Promise<void> {
    const unsent = this.due.values();
    let failuresInARow = 0;
    let toldToStop = false;

    const work = async (): Promise<void> => {
      for (const delivery of unsent) {
        const isFailing = failuresInARow >= FAILURES_BEFORE_PROBING;
        if (toldToStop || isFailing || Date.now() > this.endsAtMs || draining.aborted) return;
        const event = this.events.get(delivery.eventSeq);
        // An event is missing if its delivery was dismissed and it was pruned since the round was prepared.
        if (!event) continue;
        const sent = await post(event);
        this.results.push({ delivery, sent });
        failuresInARow = sent.succeeded ? 0 : failuresInARow + 1;
        toldToStop ||= !sent.succeeded && (sent.attempt.status === 410 || sent.retryAfterMs !== undefined);
      }
    };
    // A worker fails only when it is aborted. A try that it cuts short is not counted, and is made again.
    await Promise.allSettled(Array.from({ length: CONNECTIONS }, work));
  }
}
