import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { WatchedTransactionsModule } from '../watched-transactions';
import { ObservedEventsController } from './api/observed-events.controller';
import { TransfersController } from './api/transfers.controller';
import { Ingestion } from './ingestion/ingestion';
import { OwnerLookup } from './ingestion/owner-lookup';
import { Ledger } from './ledger';
import { LEDGER_METRICS } from './ledger.metrics';
import { ObservedEventsService } from './observed-events.service';
import { ReportPlanner } from './reports/report-planner';
import { HeldTransfersRepository } from './store/held-transfers.repository';
import { HoldLeaseEntity } from './store/hold-lease.entity';
import { IngestionRepository } from './store/ingestion.repository';
import { ReportedTransferEntity } from './store/reported-transfer.entity';
import { ReportedTransfersRepository } from './store/reported-transfers.repository';
import { TransferEntity } from './store/transfer.entity';
import { TransfersRepository } from './store/transfers.repository';
import { TransferGaugesJob } from './transfer-gauges.job';
import { TransfersService } from './transfers.service';
import { HeldTransfersJob } from './verification/held-transfers.job';
import { Verifier } from './verification/verifier';

@Module({
  imports: [
    TypeOrmModule.forFeature([TransferEntity, ReportedTransferEntity, HoldLeaseEntity]),
    ChainsModule,
    AccountsModule,
    EventsModule,
    WatchedTransactionsModule,
  ],
  controllers: [TransfersController, ObservedEventsController],
  providers: [
    IngestionRepository,
    TransfersRepository,
    ReportedTransfersRepository,
    HeldTransfersRepository,
    OwnerLookup,
    ReportPlanner,
    Verifier,
    HeldTransfersJob,
    Ingestion,
    Ledger,
    TransfersService,
    ObservedEventsService,
    TransferGaugesJob,
    ...LEDGER_METRICS,
  ],
  exports: [Ledger, Verifier, TransfersService],
})
export class LedgerModule {}
