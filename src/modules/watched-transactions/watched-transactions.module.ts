import { Module } from '@nestjs/common';
import { ChainsModule } from '../chains';
import { OutboxModule } from '../events';
import { ProvidersModule } from '../../providers';
import { TransfersModule } from '../ledger';
import { LookUpJob } from './look-up.job';
import { WatchGaugesJob, WatchPruningJob } from './upkeep.jobs';
import { WatchAnnouncer } from './watch-announcer';
import { WatchesController } from './watches.controller';
import { WatchesRepository } from './watches.repository';
import { WatchesService } from './watches.service';

@Module({
  imports: [ChainsModule, OutboxModule, ProvidersModule, TransfersModule],
  controllers: [WatchesController],
  providers: [WatchesRepository, WatchAnnouncer, WatchesService, LookUpJob, WatchPruningJob, WatchGaugesJob],
})
export class WatchedTransactionsModule {}
