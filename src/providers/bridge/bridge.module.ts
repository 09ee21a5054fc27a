import { Module } from '@nestjs/common';
import { BridgeFamily } from './bridge.family';

@Module({ providers: [BridgeFamily], exports: [BridgeFamily] })
export class BridgeModule {
  static readonly family = BridgeFamily;
}
