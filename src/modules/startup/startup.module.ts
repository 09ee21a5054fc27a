import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts';
import { AssetsModule } from '../assets';
import { ChainsModule } from '../chains';
import { HealthModule } from '../health';
import { LedgerModule } from '../ledger';
import { ChainSetup } from './chain-setup';
import { Startup } from './startup';
import { StartupProbes } from './startup-probes';

@Module({
  imports: [ChainsModule, AccountsModule, LedgerModule, AssetsModule, HealthModule],
  providers: [ChainSetup, StartupProbes, Startup],
})
export class StartupModule {}
