import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ConfiguredChains } from '../../providers';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule, ChainStateCache } from '../chains';
import { EventsModule } from '../events';
import { StoredBlocks, WatchedTransactionsModule } from '../watched-transactions';
import { AnnouncementsJob } from './announcing/announcements.job';
import { LateAnnouncements } from './announcing/late-announcements';
import { TransferEvents } from './announcing/transfer-events';
import { ObservedEventsController } from './api/observed-events.controller';
import { PostingsController } from './api/postings.controller';
import { TransfersController } from './api/transfers.controller';
import { DisputeList } from './disputes/dispute-list';
import { DisputesController } from './disputes/disputes.controller';
import { Settlements } from './disputes/settlements';
import { Inspections } from './ingestion/inspections';
import { Matcher } from './ingestion/matcher';
import { OwnerLookup } from './ingestion/owner-lookup';
import { Ledger } from './ledger';
import { LEDGER_METRICS } from './ledger.metrics';
import { ObservedEventsService } from './observed-events.service';
import { PostingsService } from './postings/postings.service';
import { ReportPlanner } from './reports/report-planner';
import { AnnouncementsRepository } from './store/announcements.repository';
import { BalanceAnswerEntity } from './store/balance-answer.entity';
import { BalanceAnswersRepository } from './store/balance-answers.repository';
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
import { BalanceJudge } from './verification/balance-judge';
import { lastingFaults } from './verification/check-faults';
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
      BalanceAnswerEntity,
      PendingAnnouncementEntity,
    ]),
    AuditModule,
    ChainsModule,
    AccountsModule,
    EventsModule,
    WatchedTransactionsModule,
  ],
  controllers: [TransfersController, DisputesController, PostingsController, ObservedEventsController],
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
    Inspections,
    ReportPlanner,
    BalanceAnswersRepository,
    BalanceJudge,
    Verifier,
    DisputeList,
    Settlements,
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
  exports: [Inspections, Ledger, LateAnnouncements, Matcher, Verifier, TransferEvents, TransfersService],
})
export class LedgerModule {
  constructor(
    storedBlocks: StoredBlocks,
    matcher: Matcher,
    states: ChainStateCache,
    held: HeldTransfersRepository,
    chains: ConfiguredChains,
  ) {
    states.findCheckFaultsWith(async (sql) => lastingFaults(await held.faults(sql), chains));
    storedBlocks.findWith((chain, txHash) => matcher.heightsOf(chain, txHash));
  }
}
