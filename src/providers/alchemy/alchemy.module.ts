import { Module } from '@nestjs/common';
import { AlchemyFamily } from './alchemy.family';

@Module({ providers: [AlchemyFamily], exports: [AlchemyFamily] })
export class AlchemyModule {
  static readonly family = AlchemyFamily;
}
