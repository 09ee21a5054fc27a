import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database';
import type { FeedPosition, StoredEvent } from './event';
import { EventsRepository } from './store/events.repository';

/** Reads the stored events, in the order of their commits. */
@Injectable()
export class EventLog {
  constructor(private readonly events: EventsRepository) {}

  listAfter(sql: Sql, seq: number, limit: number): Promise<StoredEvent[]> {
    return this.events.listAfter(sql, seq, limit);
  }

  findAll(sql: Sql, seqs: number[]): Promise<StoredEvent[]> {
    return this.events.findAll(sql, seqs);
  }

  /** The position just before the oldest event that is still in the feed. */
  start(sql: Sql): Promise<FeedPosition> {
    return this.events.horizon(sql);
  }

  /** The position of the newest event. */
  end(sql: Sql): Promise<FeedPosition> {
    return this.events.end(sql);
  }

  /** Whether this database issued the position, and still has everything after it. */
  continuesFrom(sql: Sql, position: FeedPosition): Promise<boolean> {
    return this.events.continuesFrom(sql, position);
  }
}
