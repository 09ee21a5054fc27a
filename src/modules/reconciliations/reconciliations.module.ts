import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { BalancesModule } from '../balances';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { SyncRunsModule } from '../sync-runs';
import { AcceptanceService } from './acceptance.service';
import { AcceptanceController } from './api/acceptance.controller';
import { ReconciliationsController } from './api/reconciliations.controller';
import { BlockCheck } from './block-check';
import { ComparedBooks } from './compared-books';
import { RECONCILIATION_METRICS } from './reconciliations.metrics';
import { ReconciliationsService } from './reconciliations.service';
import { Comparing } from './stages/comparing';
import { Finishing } from './stages/finishing';
import { Opening } from './stages/opening';
import { Reading } from './stages/reading';
import { Rereading } from './stages/rereading';
import { ItemEntity } from './store/item.entity';
import { ItemsRepository } from './store/items.repository';
import { ReconciliationEntity } from './store/reconciliation.entity';
import { ReconciliationsRepository } from './store/reconciliations.repository';
import { ScheduleEntity } from './store/schedule.entity';
import { SchedulesRepository } from './store/schedules.repository';
import { ItemPruningJob, ReconciliationGaugesJob, ScheduleJob } from './upkeep.jobs';
import { Reconciler } from './worker/reconciler';
import { ReconciliationJob } from './worker/reconciliation.job';

@Module({
  imports: [
    TypeOrmModule.forFeature([ReconciliationEntity, ItemEntity, ScheduleEntity]),
    AuditModule,
    EventsModule,
    ChainsModule,
    AccountsModule,
    LedgerModule,
    BalancesModule,
    SyncRunsModule,
  ],
  controllers: [ReconciliationsController, AcceptanceController],
  providers: [
    ReconciliationsRepository,
    ItemsRepository,
    SchedulesRepository,
    BlockCheck,
    ComparedBooks,
    Reading,
    Comparing,
    Opening,
    Rereading,
    Finishing,
    Reconciler,
    ReconciliationJob,
    ScheduleJob,
    ItemPruningJob,
    ReconciliationGaugesJob,
    ReconciliationsService,
    AcceptanceService,
    ...RECONCILIATION_METRICS,
  ],
  exports: [ReconciliationsService],
})
export class ReconciliationsModule {}
