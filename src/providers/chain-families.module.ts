import { type DynamicModule, Module } from '@nestjs/common';
import { ChainFamilies } from './chain-families';
import type { ChainFamily, FamilyModule } from './chain-family';

/** Gathers the families from their modules. Needs no settings, since the families are what parse them. */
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
