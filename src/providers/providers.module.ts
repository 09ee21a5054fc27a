import { type DynamicModule, Module } from '@nestjs/common';
import { Adapters } from './adapters';
import { ChainFamiliesModule } from './chain-families.module';
import type { FamilyModule } from './chain-family';
import { providerCallsMetric } from './providers.metrics';
import { ConfiguredChains } from './settings/configured-chains';

@Module({})
export class ProvidersModule {
  static forRoot(chains: ConfiguredChains, families: FamilyModule[]): DynamicModule {
    return {
      module: ProvidersModule,
      global: true,
      imports: [ChainFamiliesModule.register(families)],
      providers: [{ provide: ConfiguredChains, useValue: chains }, providerCallsMetric, Adapters],
      exports: [ConfiguredChains, Adapters],
    };
  }
}
