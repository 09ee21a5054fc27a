import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { EventsModule } from '../events';
import { ChainsController } from './api/chains.controller';
import { ChainAnnouncer } from './chain-announcer';
import { ChainCatalog } from './chain-catalog';
import { ChainProgress } from './chain-progress';
import { ChainStateCache } from './chain-state-cache';
import { ChainSummaries } from './chain-summary';
import { CHAIN_METRICS } from './chains.metrics';
import { ChainsService } from './chains.service';
import { Disputes } from './disputes';
import { EndpointStates } from './endpoint-states';
import { AssetEntity } from './store/asset.entity';
import { AssetsRepository } from './store/assets.repository';
import { CatchUpScheduleRepository } from './store/catch-up-schedule.repository';
import { ChainProgressRepository } from './store/chain-progress.repository';
import { ChainEntity } from './store/chain.entity';
import { ChainsRepository } from './store/chains.repository';
import { DismissedBlocksEntity } from './store/dismissed-blocks.entity';
import { DismissedBlocksRepository } from './store/dismissed-blocks.repository';
import { EndpointEntity } from './store/endpoint.entity';
import { EndpointsRepository } from './store/endpoints.repository';
import { UnreadBlocksEntity } from './store/unread-blocks.entity';
import { UnreadBlocksRepository } from './store/unread-blocks.repository';
import { UnreadOverviewRepository } from './store/unread-overview.repository';
import { WriteCheckEntity } from './store/write-check.entity';
import { WriteCheckRepository } from './store/write-check.repository';
import { CatchUpSchedule } from './unread/catch-up-schedule';
import { ParkedBlocks } from './unread/parked-blocks';
import { UnreadBlocks } from './unread/unread-blocks';
import { WriteCheck } from './write-check';

@Module({
  imports: [
    TypeOrmModule.forFeature([
      ChainEntity,
      AssetEntity,
      UnreadBlocksEntity,
      DismissedBlocksEntity,
      EndpointEntity,
      WriteCheckEntity,
    ]),
    AuditModule,
    EventsModule,
  ],
  controllers: [ChainsController],
  providers: [
    ChainsRepository,
    ChainProgressRepository,
    AssetsRepository,
    UnreadBlocksRepository,
    UnreadOverviewRepository,
    DismissedBlocksRepository,
    CatchUpScheduleRepository,
    EndpointsRepository,
    WriteCheckRepository,
    ChainsService,
    ChainSummaries,
    ChainAnnouncer,
    ChainProgress,
    ChainCatalog,
    ChainStateCache,
    Disputes,
    ParkedBlocks,
    UnreadBlocks,
    CatchUpSchedule,
    EndpointStates,
    WriteCheck,
    ...CHAIN_METRICS,
  ],
  exports: [
    ChainsService,
    ChainSummaries,
    ChainProgress,
    ChainCatalog,
    ChainStateCache,
    Disputes,
    ParkedBlocks,
    UnreadBlocks,
    CatchUpSchedule,
    WriteCheck,
  ],
})
export class ChainsModule {}
