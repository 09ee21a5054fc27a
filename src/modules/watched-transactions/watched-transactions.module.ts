import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsModule } from '../chains';
import { EventsModule } from '../events';
import { WatchesController } from './api/watches.controller';
import { LookUpJob } from './look-ups/look-up.job';
import { LookUpsRepository } from './store/look-ups.repository';
import { WatchEntity } from './store/watch.entity';
import { WatchesRepository } from './store/watches.repository';
import { StoredBlocks } from './stored-blocks';
import { WatchGaugesJob, WatchPruningJob } from './upkeep.jobs';
import { WatchAnnouncer } from './watch-announcer';
import { WatchCensus } from './watch-census';
import { WatchStarter } from './watch-starter';
import { WATCH_METRICS } from './watches.metrics';
import { WatchesService } from './watches.service';

@Module({
  imports: [TypeOrmModule.forFeature([WatchEntity]), AuditModule, ChainsModule, EventsModule],
  controllers: [WatchesController],
  providers: [
    WatchesRepository,
    LookUpsRepository,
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
  exports: [StoredBlocks, WatchStarter, WatchesService],
})
export class WatchedTransactionsModule {}
