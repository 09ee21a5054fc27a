import { Module } from '@nestjs/common';
import { TronFamily } from './tron.family';

@Module({ providers: [TronFamily], exports: [TronFamily] })
export class TronModule {
  static readonly family = TronFamily;
}
