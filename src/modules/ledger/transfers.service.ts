import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../platform/database';
import { CursorCodec, cursorTime, found, type Page, type PageQuery, UUID } from '../../platform/http';
import { EventFeed, type StoredEvent } from '../events';
import { TRANSFER_STATUSES } from '../../providers';
import { EVENT_OF_STATUS } from './ingestion';
import type { ActivityDto, TransferDto, TransferFilter } from './transfers.dto';
import { type TransferPosition, TransfersRepository } from './transfers.repository';

const cursors = new CursorCodec<TransferPosition>('transfers', z.tuple([cursorTime, z.string().regex(UUID)]));
const ACTIVITY_BUCKETS = 24;

@Injectable()
export class TransfersService implements OnModuleInit {
  constructor(
    private readonly db: Database,
    private readonly transfers: TransfersRepository,
    private readonly feed: EventFeed,
  ) {}

  onModuleInit(): void {
    this.feed.renderTransfersWith((events) => this.render(events));
  }

  async get(id: string): Promise<TransferDto> {
    return found(await this.transfers.find(this.db, id), 'transfer');
  }

  async list(filter: TransferFilter, { cursor, limit }: PageQuery): Promise<Page<TransferDto>> {
    const transfers = await this.transfers.list(this.db, filter, cursors.decode(cursor), limit + 1);
    return cursors.page(
      transfers,
      limit,
      ({ blockTime, id }) => [blockTime.getTime(), id],
      (transfer) => transfer,
    );
  }

  async activity(minutes: number): Promise<ActivityDto> {
    return { buckets: await this.transfers.activity(this.db, minutes, ACTIVITY_BUCKETS) };
  }

  private async render(events: StoredEvent[]): Promise<Map<number, TransferDto>> {
    const transfers = await this.transfers.findAll(
      this.db,
      events.flatMap((event) => event.transferId ?? []),
    );
    const byId = new Map(transfers.map((transfer) => [transfer.id, transfer]));
    const rendered = new Map<number, TransferDto>();
    for (const event of events) {
      const transfer = byId.get(event.transferId ?? '');
      if (transfer) rendered.set(event.seq, asItWas(transfer, event));
    }
    return rendered;
  }
}

function asItWas(transfer: TransferDto, event: StoredEvent): TransferDto {
  const status = TRANSFER_STATUSES.find((each) => EVENT_OF_STATUS[each] === event.type) ?? transfer.status;
  return {
    ...transfer,
    ...event.data,
    status,
    confirmations: event.confirmations ?? 0,
    confirmedAt: status === 'SEEN' ? null : transfer.confirmedAt,
    revertedAt: status === 'REVERTED' ? transfer.revertedAt : null,
  };
}
