import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../platform/database';
import { type Lease, Leases } from '../../../platform/jobs';
import { EventFeed } from '../../feed';
import { DeliveryQueueRepository, type DueDelivery } from '../store/delivery-queue.repository';
import { type Endpoint, FAILURES_BEFORE_PROBING, WebhooksRepository } from '../store/webhooks.repository';
import { Round } from './round';
import { RoundRecorder } from './round-recorder';
import { WebhookClient } from './webhook-client';

const ROUND_SIZE = 500;
/** A replica gives an endpoint up after this long, so that replicas take turns at a long backlog. */
const TURN_MS = 5000;

/** One replica's turn at one endpoint. */
interface Turn {
  webhookId: string;
  lease: Lease;
  isOver(): boolean;
}

/**
 * Sends one endpoint what is due to it, in rounds: one transaction records a round and picks a later one.
 * While a healthy endpoint has a backlog, that transaction runs during the round between the two.
 */
@Injectable()
export class Dispatcher {
  constructor(
    private readonly leases: Leases,
    private readonly webhooks: WebhooksRepository,
    private readonly queue: DeliveryQueueRepository,
    private readonly feed: EventFeed,
    private readonly client: WebhookClient,
    private readonly recorder: RoundRecorder,
  ) {}

  async serve(webhookId: string, lease: Lease, signal: AbortSignal, draining: AbortSignal): Promise<void> {
    const turnEnd = Date.now() + TURN_MS;
    const turn = { webhookId, lease, isOver: (): boolean => draining.aborted || Date.now() > turnEnd };
    let unrecorded: Round | undefined;
    let keepsUp = true;
    let round = await this.advance(turn);
    while (round) {
      const { endpoint, due } = round;
      const sending = round.send((event) => this.client.send(endpoint, event, signal), draining);
      // A round that is read ahead for a slow or failing receiver would only be dropped.
      const readsAhead = keepsUp && endpoint.failureStreak === 0 && due.length >= ROUND_SIZE;
      let ahead: Round | undefined;
      try {
        if (unrecorded || readsAhead) ahead = await this.advance(turn, unrecorded, round);
      } finally {
        // Even if the database fails, the lease is given up only when no request is left in flight.
        await sending;
      }

      // A failure may pause or disable the endpoint, so it is recorded before anything more is sent.
      keepsUp = round.allSucceeded;
      if (ahead && keepsUp) [unrecorded, round] = [round, ahead];
      else [unrecorded, round] = [undefined, await this.advance(turn, round)];
    }
  }

  /** Records the round that has ended, and reads the next. If there is none, and none is being sent, it ends the turn. */
  private async advance(turn: Turn, ended?: Round, beingSent?: Round): Promise<Round | undefined> {
    const next = await this.leases.commit(turn.lease, async (tx) => {
      if (ended) await this.recorder.record(tx, ended);
      const endpoint = turn.isOver() ? undefined : await this.webhooks.endpoint(tx, turn.webhookId);
      const due = endpoint?.open ? await this.pickDue(tx, endpoint, beingSent) : [];
      if (endpoint && due.length > 0) return { endpoint, due };
      if (!beingSent) await this.leases.release(tx, turn.lease);
      return undefined;
    });
    if (!next) return undefined;
    return new Round(next.endpoint, next.due, await this.feed.read(next.due.map(({ eventSeq }) => eventSeq)));
  }

  private async pickDue(tx: Transaction, endpoint: Endpoint, beingSent?: Round): Promise<DueDelivery[]> {
    const { id, failureStreak, probeIsDue, replaying } = endpoint;
    await this.queue.fanOut(tx, id);
    const untried = failureStreak < FAILURES_BEFORE_PROBING ? ROUND_SIZE : Number(probeIsDue);
    const due = await this.queue.due(tx, id, ROUND_SIZE / 2, untried, beingSent?.due);
    // A replay fills only the room that new events leave. It also waits for the round that is being sent, whose
    // record would mark as delivered what the replay has queued again.
    if (!replaying || beingSent || due.filter(({ tries }) => tries === 0).length >= untried) return due;
    await this.queue.continueReplay(tx, id, ROUND_SIZE);
    return this.queue.due(tx, id, ROUND_SIZE / 2, untried);
  }
}
