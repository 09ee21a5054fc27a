import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { WatchesController } from './api/watches.controller';
import { AttemptWatches } from './attempt-watches';
import { LookUpJob } from './look-ups/look-up.job';
import { SoleAnswers } from './sole-answers';
import { LookUpsRepository } from './store/look-ups.repository';
import { RelativesRepository } from './store/relatives.repository';
import { SpendEntity } from './store/spend.entity';
import { UnjudgedRepository } from './store/unjudged.repository';
import { WatchEntity } from './store/watch.entity';
import { WatchesRepository } from './store/watches.repository';
import { StoredBlocks } from './stored-blocks';
import { WatchGaugesJob, WatchPruningJob } from './upkeep.jobs';
import { WatchAnnouncer } from './watch-announcer';
import { WatchCensus } from './watch-census';
import { WatchRequests } from './watch-requests';
import { WatchStarter } from './watch-starter';
import { WATCH_METRICS } from './watches.metrics';
import { WatchesService } from './watches.service';

@Module({
  imports: [TypeOrmModule.forFeature([WatchEntity, SpendEntity]), AuditModule, ChainsModule, EventsModule],
  controllers: [WatchesController],
  providers: [
    WatchesRepository,
    LookUpsRepository,
    RelativesRepository,
    UnjudgedRepository,
    SoleAnswers,
    WatchRequests,
    AttemptWatches,
    WatchCensus,
    WatchAnnouncer,
    WatchStarter,
    StoredBlocks,
    WatchesService,
    LookUpJob,
    WatchPruningJob,
    WatchGaugesJob,
    ...WATCH_METRICS,
  ],
  exports: [AttemptWatches, StoredBlocks, WatchRequests, WatchStarter, WatchesService],
})
export class WatchedTransactionsModule {}
