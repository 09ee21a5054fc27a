import { Injectable } from '@nestjs/common';
import { GoneError } from '../../domain';
import { Database } from '../../platform/database';
import { CursorCodec, isPairOf, isSequenceNumber, isTimeMs } from '../../platform/http';
import { DepositsService, statusOfEvent } from '../deposits';
import { EventLog, type PublishedEvent, type StoredEvent } from '../events';
import { type Transfer, transferAsOf, TransfersService } from '../ledger';
import type { EventPageDto, EventsQuery } from './events.dto';

const cursors = new CursorCodec('events', isPairOf(isSequenceNumber, isTimeMs));

/** Shows events, each with its resource as it was then. */
@Injectable()
export class EventFeed {
  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
    private readonly transfers: TransfersService,
    private readonly deposits: DepositsService,
  ) {}

  async page({ after, limit }: EventsQuery): Promise<EventPageDto> {
    const given = cursors.decode(after, 'after');
    const start = given ? { seq: given[0], createdAt: new Date(given[1]) } : await this.events.start(this.db);
    const events = await this.events.listAfter(this.db, start.seq, limit);
    // The position is checked after the read, because pruning may have run during it.
    if (!(await this.events.continuesFrom(this.db, start))) {
      if (!given) return this.page({ limit });
      const detail =
        'Events after this cursor were pruned, or the database was restored to a time before it. ' +
        'Reconcile with GET /transfers, then read the feed from its start.';
      throw new GoneError('cursor_gone', detail);
    }
    const end = events.at(-1) ?? start;
    const items = [...(await this.render(events)).values()];
    return { items, nextCursor: cursors.encode([end.seq, end.createdAt.getTime()]) };
  }

  /** The events with these numbers, as consumers see them. */
  async read(seqs: number[]): Promise<Map<number, PublishedEvent>> {
    return this.render(await this.events.findAll(this.db, seqs));
  }

  private async render(events: StoredEvent[]): Promise<Map<number, PublishedEvent>> {
    const transfers = await this.transfers.findAll(events.flatMap((event) => event.transferId ?? []));
    const transferOf = ({ id, transferId }: StoredEvent): Transfer => {
      const transfer = transfers.get(transferId ?? '');
      if (!transfer) throw new Error(`The event ${id} names a transfer that is not stored.`);
      return transfer;
    };
    const ofDeposits = events.filter(statusOfEvent);
    const shown = await this.deposits.inEvents(
      ofDeposits.map((event) => ({ event, transfer: transferOf(event) })),
    );
    const deposits = new Map(ofDeposits.map((event, index) => [event, shown[index]]));
    return new Map(
      events.map((event) => {
        const { seq, id, type, createdAt, transferId, data } = event;
        const resource =
          transferId === null
            ? (data as object)
            : (deposits.get(event) ?? transferAsOf(event, transferOf(event)));
        return [seq, { id, type, timestamp: createdAt, data: resource }];
      }),
    );
  }
}
