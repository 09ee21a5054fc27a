import { Module } from '@nestjs/common';
import { StellarFamily } from './stellar.family';

@Module({ providers: [StellarFamily], exports: [StellarFamily] })
export class StellarModule {
  static readonly family = StellarFamily;
}
