import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../platform/database';
import type { NewEvent } from './event';
import { EventsRepository } from './store/events.repository';

/** Stores events in the transaction that makes the change, so that neither exists without the other. */
@Injectable()
export class Outbox {
  private readonly pending = new WeakMap<Transaction, NewEvent[][]>();
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly events: EventsRepository) {}

  /** The events are inserted last in the transaction, so that the feed's lock is taken last and kept briefly. */
  append(tx: Transaction, events: NewEvent[]): void {
    if (events.length === 0) return;
    const earlier = this.pending.get(tx);
    if (earlier) {
      earlier.push(events);
      return;
    }
    const batches = [events];
    this.pending.set(tx, batches);
    tx.beforeCommit(() => this.events.insert(tx, batches.flat()));
    tx.afterCommit(() => {
      for (const listener of this.listeners) listener();
    });
  }

  /** Calls the listener after each commit of events by this process. */
  onCommit(listener: () => void): void {
    this.listeners.push(listener);
  }
}
