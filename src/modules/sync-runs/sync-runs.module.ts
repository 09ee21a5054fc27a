import { Module } from '@nestjs/common';
import { ChainsModule } from '../chains';
import { OutboxModule } from '../events';
import { ProvidersModule } from '../../providers';
import { TransfersModule } from '../ledger';
import { BridgeScheduleJob } from './bridge-schedule.job';
import { ClaimCloser } from './claim-closer';
import { ClaimsRepository } from './claims.repository';
import { AddressReadersRepository } from './pass/address-readers.repository';
import { BridgeHistory } from './pass/bridge-history';
import { FollowedHistory } from './pass/followed-history';
import { PassStore } from './pass/pass-store';
import { RunAddressesRepository } from './pass/run-addresses.repository';
import { Rescan } from './rescan';
import { RunQueue } from './run-queue';
import { RunWorker } from './run-worker';
import { AutomaticRunsJob, RequestedRunsJob, RunGaugesJob, RunPruningJob } from './run.jobs';
import { SyncRunsController } from './sync-runs.controller';
import { SyncRunsRepository } from './sync-runs.repository';
import { SyncRunsService } from './sync-runs.service';

@Module({
  imports: [ChainsModule, OutboxModule, ProvidersModule, TransfersModule],
  controllers: [SyncRunsController],
  providers: [
    SyncRunsRepository,
    ClaimsRepository,
    RunAddressesRepository,
    AddressReadersRepository,
    FollowedHistory,
    BridgeHistory,
    PassStore,
    Rescan,
    ClaimCloser,
    RunWorker,
    RunQueue,
    SyncRunsService,
    RequestedRunsJob,
    AutomaticRunsJob,
    BridgeScheduleJob,
    RunPruningJob,
    RunGaugesJob,
  ],
  exports: [RunQueue],
})
export class SyncRunsModule {}
