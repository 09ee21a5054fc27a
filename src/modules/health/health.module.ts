import { Module } from '@nestjs/common';
import { TerminusModule } from '@nestjs/terminus';
import { ChainsModule } from '../chains';
import { HealthController } from './health.controller';
import { providerUpMetric } from './health.metrics';
import { HealthService } from './health.service';
import { ChainIndicator } from './indicators/chain.indicator';
import { DatabaseIndicator } from './indicators/database.indicator';
import { ProviderIndicator } from './indicators/provider.indicator';
import { ShutdownIndicator } from './indicators/shutdown.indicator';
import { ProviderHealth } from './provider-health';

@Module({
  // Changes of health are logged where they are noticed. Terminus would log every failed request.
  imports: [TerminusModule.forRoot({ logger: false }), ChainsModule],
  controllers: [HealthController],
  providers: [
    providerUpMetric,
    ProviderHealth,
    DatabaseIndicator,
    ShutdownIndicator,
    ProviderIndicator,
    ChainIndicator,
    HealthService,
  ],
  exports: [ProviderHealth],
})
export class HealthModule {}
