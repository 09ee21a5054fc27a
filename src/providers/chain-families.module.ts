import { type DynamicModule, Module } from '@nestjs/common';
import { ChainFamilies } from './chain-families';
import type { ChainFamily, FamilyModule } from './chain-family';

/** Gathers the families from their modules. It needs no settings, since it is what parses them. */
@Module({})
export class ChainFamiliesModule {
  static register(modules: FamilyModule[]): DynamicModule {
    return {
      module: ChainFamiliesModule,
      global: true,
      imports: modules,
      providers: [
        {
          provide: ChainFamilies,
          inject: modules.map(({ family }) => family),
          useFactory: (...families: ChainFamily[]) => new ChainFamilies(families),
        },
      ],
      exports: [ChainFamilies],
    };
  }
}
