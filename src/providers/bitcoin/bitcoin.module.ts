import { Module } from '@nestjs/common';
import { BitcoinFamily } from './bitcoin.family';

@Module({ providers: [BitcoinFamily], exports: [BitcoinFamily] })
export class BitcoinModule {
  static readonly family = BitcoinFamily;
}
