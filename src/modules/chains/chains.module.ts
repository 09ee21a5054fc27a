import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { AuditModule } from '../audit';
import { ChainsController } from './api/chains.controller';
import { ChainCatalog } from './chain-catalog';
import { ChainProgress } from './chain-progress';
import { ChainStateCache } from './chain-state-cache';
import { CHAIN_METRICS } from './chains.metrics';
import { ChainsService } from './chains.service';
import { AssetEntity } from './store/asset.entity';
import { AssetsRepository } from './store/assets.repository';
import { ChainProgressRepository } from './store/chain-progress.repository';
import { ChainEntity } from './store/chain.entity';
import { ChainsRepository } from './store/chains.repository';

@Module({
  imports: [TypeOrmModule.forFeature([ChainEntity, AssetEntity]), AuditModule],
  controllers: [ChainsController],
  providers: [
    ChainsRepository,
    ChainProgressRepository,
    AssetsRepository,
    ChainsService,
    ChainProgress,
    ChainCatalog,
    ChainStateCache,
    ...CHAIN_METRICS,
  ],
  exports: [ChainsService, ChainProgress, ChainCatalog, ChainStateCache],
})
export class ChainsModule {}
