import { Injectable } from '@nestjs/common';
import { Adapters } from '../../providers';
import { Disputes, UnreadBlocks } from '../chains';
import { WatchStarter } from '../watched-transactions';
import { TransferEvents } from './announcing/transfer-events';
import { OwnerLookup } from './ingestion/owner-lookup';
import { ReportPlanner } from './reports/report-planner';
import { HeldTransfersRepository } from './store/held-transfers.repository';
import { IngestionRepository } from './store/ingestion.repository';
import { PostingsRepository } from './store/postings.repository';

/** What a `LedgerWriter` needs. A writer lasts for one transaction, so Nest cannot inject into it. */
@Injectable()
export class WriterServices {
  constructor(
    readonly transfers: IngestionRepository,
    readonly held: HeldTransfersRepository,
    readonly postings: PostingsRepository,
    readonly owners: OwnerLookup,
    readonly unread: UnreadBlocks,
    readonly reports: ReportPlanner,
    readonly events: TransferEvents,
    readonly watches: WatchStarter,
    readonly disputes: Disputes,
    readonly adapters: Adapters,
  ) {}
}
