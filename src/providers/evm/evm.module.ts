import { Module } from '@nestjs/common';
import { EvmFamily } from './evm.family';

@Module({ providers: [EvmFamily], exports: [EvmFamily] })
export class EvmModule {
  static readonly family = EvmFamily;
}
