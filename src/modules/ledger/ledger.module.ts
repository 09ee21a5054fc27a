import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { StoredBlocks, WatchedTransactionsModule } from '../watched-transactions';
import { AnnouncementsJob } from './announcing/announcements.job';
import { LateAnnouncements } from './announcing/late-announcements';
import { TransferEvents } from './announcing/transfer-events';
import { ObservedEventsController } from './api/observed-events.controller';
import { PostingsController } from './api/postings.controller';
import { TransfersController } from './api/transfers.controller';
import { Matcher } from './ingestion/matcher';
import { OwnerLookup } from './ingestion/owner-lookup';
import { Ledger } from './ledger';
import { LEDGER_METRICS } from './ledger.metrics';
import { ObservedEventsService } from './observed-events.service';
import { PostingsService } from './postings/postings.service';
import { ReportPlanner } from './reports/report-planner';
import { AnnouncementsRepository } from './store/announcements.repository';
import { HeldTransfersRepository } from './store/held-transfers.repository';
import { HoldLeaseEntity } from './store/hold-lease.entity';
import { IngestionRepository } from './store/ingestion.repository';
import { PendingAnnouncementEntity } from './store/pending-announcement.entity';
import { PostingEntity } from './store/posting.entity';
import { PostingsRepository } from './store/postings.repository';
import { ReportedTransferEntity } from './store/reported-transfer.entity';
import { ReportedTransfersRepository } from './store/reported-transfers.repository';
import { TransferEntity } from './store/transfer.entity';
import { TransfersRepository } from './store/transfers.repository';
import { TransferGaugesJob } from './transfer-gauges.job';
import { TransfersService } from './transfers.service';
import { HeldTransfersJob } from './verification/held-transfers.job';
import { Verifier } from './verification/verifier';
import { WriterServices } from './writer-services';

@Module({
  imports: [
    TypeOrmModule.forFeature([
      TransferEntity,
      PostingEntity,
      ReportedTransferEntity,
      HoldLeaseEntity,
      PendingAnnouncementEntity,
    ]),
    AuditModule,
    ChainsModule,
    AccountsModule,
    EventsModule,
    WatchedTransactionsModule,
  ],
  controllers: [TransfersController, PostingsController, ObservedEventsController],
  providers: [
    IngestionRepository,
    TransfersRepository,
    ReportedTransfersRepository,
    HeldTransfersRepository,
    AnnouncementsRepository,
    AnnouncementsJob,
    PostingsRepository,
    PostingsService,
    OwnerLookup,
    Matcher,
    ReportPlanner,
    Verifier,
    HeldTransfersJob,
    TransferEvents,
    LateAnnouncements,
    WriterServices,
    Ledger,
    TransfersService,
    ObservedEventsService,
    TransferGaugesJob,
    ...LEDGER_METRICS,
  ],
  exports: [Ledger, LateAnnouncements, Matcher, Verifier, TransfersService],
})
export class LedgerModule {
  constructor(storedBlocks: StoredBlocks, matcher: Matcher) {
    storedBlocks.findWith((chain, txHash) => matcher.heightsOf(chain, txHash));
  }
}
