import { Module } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { ChainsModule } from '../chains';
import { ProvidersModule } from '../../providers';
import { ChainStatesJob } from './chain-states.job';
import { HealthController } from './health.controller';
import { HealthService } from './health.service';
import { ProviderHealth } from './provider-health';
import { StartupProbes } from './startup-probes';

@Module({
  // Changes of health are logged where they are noticed. Terminus would log every failed request.
  imports: [TerminusModule.forRoot({ logger: false }), ChainsModule, ProvidersModule],
  controllers: [HealthController],
  providers: [ChainStatesJob, ProviderHealth, StartupProbes, HealthService],
})
export class HealthModule {}
