import { Module } from '@nestjs/common';
import { SolanaFamily } from './solana.family';

@Module({ providers: [SolanaFamily], exports: [SolanaFamily] })
export class SolanaModule {
  static readonly family = SolanaFamily;
}
