import { Module } from '@nestjs/common';
import { ChainSetup } from './chain-setup';
import { ChainsController } from './chains.controller';
import { ChainsRepository } from './chains.repository';
import { ChainsService } from './chains.service';

@Module({
  controllers: [ChainsController],
  providers: [ChainsRepository, ChainsService, ChainSetup],
  exports: [ChainsRepository, ChainsService],
})
export class ChainsModule {}
