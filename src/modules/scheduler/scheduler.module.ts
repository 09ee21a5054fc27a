import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { ScheduleModule } from '@nestjs/schedule';
import { Scheduler } from './scheduler';

@Module({ imports: [DiscoveryModule, ScheduleModule.forRoot()], providers: [Scheduler] })
export class SchedulerModule {}
