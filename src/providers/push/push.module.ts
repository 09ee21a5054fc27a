import { Module } from '@nestjs/common';
import { PushFamily } from './push.family';

@Module({ providers: [PushFamily], exports: [PushFamily] })
export class PushModule {
  static readonly family = PushFamily;
}
