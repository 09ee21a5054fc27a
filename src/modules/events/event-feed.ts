import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, type Sql } from '../../platform/database';
import { CursorCodec, cursorTime, Problem } from '../../platform/http';
import type { StoredEvent } from './event';
import type { EventDto, EventPageDto, EventsQuery } from './events.dto';
import { EventsRepository, type FeedPosition } from './events.repository';

/** Gives the `data` of transfer events, by their `seq`. */
export type TransferRenderer = (events: StoredEvent[]) => Promise<Map<number, object>>;

const cursors = new CursorCodec('events', z.tuple([z.int().min(0), cursorTime]));

@Injectable()
export class EventFeed {
  private renderTransfers: TransferRenderer | undefined;

  constructor(
    private readonly db: Database,
    private readonly events: EventsRepository,
  ) {}

  /** The transfers module writes to the outbox, so the outbox cannot import it. */
  renderTransfersWith(renderer: TransferRenderer): void {
    this.renderTransfers = renderer;
  }

  async page({ after, limit }: EventsQuery): Promise<EventPageDto> {
    const given = cursors.decode(after, 'after');
    const start = given ? { seq: given[0], createdAt: new Date(given[1]) } : await this.horizon(this.db);
    const events = await this.events.listAfter(this.db, start.seq, limit);
    // Checked after the read, because pruning may have run during it.
    if (!(await this.events.continuesFrom(this.db, start))) {
      if (!given) return this.page({ limit });
      const detail =
        'Events after this cursor were pruned, or the database was restored to a time before it. ' +
        'Reconcile with GET /transfers, then read the feed from its start.';
      throw new Problem(410, 'cursor_gone', detail);
    }
    const end = events.at(-1) ?? start;
    const items = [...(await this.render(events)).values()];
    return { items, nextCursor: cursors.encode([end.seq, end.createdAt.getTime()]) };
  }

  /** The events with these numbers, as consumers see them. */
  async read(seqs: number[]): Promise<Map<number, EventDto>> {
    return this.render(await this.events.findAll(this.db, seqs));
  }

  horizon(sql: Sql): Promise<FeedPosition> {
    return this.events.horizon(sql);
  }

  end(sql: Sql): Promise<FeedPosition> {
    return this.events.end(sql);
  }

  private async render(events: StoredEvent[]): Promise<Map<number, EventDto>> {
    const ofTransfers = events.filter((event) => event.transferId !== null);
    const transfers = ofTransfers.length > 0 ? await this.renderTransfers?.(ofTransfers) : undefined;
    return new Map(
      events.map(({ seq, id, type, createdAt, transferId, data }) => {
        const resource = transferId === null ? data : transfers?.get(seq);
        if (!resource) throw new Error(`The event ${id} names a transfer that is not stored.`);
        return [seq, { id, type, timestamp: createdAt, data: resource }];
      }),
    );
  }
}
