import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AccountsModule } from '../accounts';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { PassStore } from './account-pass/pass-store';
import { ProviderHealth } from './account-pass/provider-health';
import { RunRequestsController } from './api/run-requests.controller';
import { SyncRunsController } from './api/sync-runs.controller';
import { CatchUps } from './catch-ups';
import { BlockHistory } from './history/block-history';
import { ReportHistory } from './history/report-history';
import { PastPages } from './past-pages';
import { PastReader } from './past-reader';
import { RunQueue } from './run-queue';
import { RunRequestsService } from './run-requests.service';
import { AddressReaderEntity } from './store/address-reader.entity';
import { AddressReadersRepository } from './store/address-readers.repository';
import { ProviderFailureEntity } from './store/provider-failure.entity';
import { ProviderFailuresRepository } from './store/provider-failures.repository';
import { ProviderPauseEntity } from './store/provider-pause.entity';
import { ProviderPausesRepository } from './store/provider-pauses.repository';
import { ReportPositionEntity } from './store/report-position.entity';
import { ReportPositionsRepository } from './store/report-positions.repository';
import { RunAddressEntity } from './store/run-address.entity';
import { RunAddressesRepository } from './store/run-addresses.repository';
import { RunStateRepository } from './store/run-state.repository';
import { SeenCursorEntity } from './store/seen-cursor.entity';
import { SyncRunEntity } from './store/sync-run.entity';
import { SyncRunsRepository } from './store/sync-runs.repository';
import { UnfinishedRunsRepository } from './store/unfinished-runs.repository';
import { RUN_METRICS } from './sync-runs.metrics';
import { SyncRunsService } from './sync-runs.service';
import { AutomaticSyncJob } from './worker/automatic-sync.job';
import { CatchUpJob } from './worker/catch-up.job';
import { Rescan } from './worker/rescan';
import { RunWorker } from './worker/run-worker';
import { AutomaticRunsJob, RequestedRunsJob } from './worker/run.jobs';
import { TurnEnder } from './worker/turn-ender';
import { RunGaugesJob, RunPruningJob } from './worker/upkeep.jobs';

@Module({
  imports: [
    TypeOrmModule.forFeature([
      SyncRunEntity,
      RunAddressEntity,
      AddressReaderEntity,
      ReportPositionEntity,
      SeenCursorEntity,
      ProviderPauseEntity,
      ProviderFailureEntity,
    ]),
    AuditModule,
    AccountsModule,
    ChainsModule,
    EventsModule,
    LedgerModule,
  ],
  controllers: [RunRequestsController, SyncRunsController],
  providers: [
    SyncRunsRepository,
    UnfinishedRunsRepository,
    RunStateRepository,
    RunAddressesRepository,
    AddressReadersRepository,
    ReportPositionsRepository,
    ProviderPausesRepository,
    ProviderFailuresRepository,
    ProviderHealth,
    BlockHistory,
    PastPages,
    PastReader,
    ReportHistory,
    PassStore,
    Rescan,
    TurnEnder,
    RunWorker,
    RunQueue,
    CatchUps,
    CatchUpJob,
    RunRequestsService,
    SyncRunsService,
    RequestedRunsJob,
    AutomaticRunsJob,
    AutomaticSyncJob,
    RunPruningJob,
    RunGaugesJob,
    ...RUN_METRICS,
  ],
  exports: [CatchUps, PastReader, RunQueue],
})
export class SyncRunsModule {}
