import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { EventLog } from './event-log';
import { EventRetention } from './event-retention';
import { Outbox } from './outbox';
import { EventEntity } from './store/event.entity';
import { EventsRepository } from './store/events.repository';
import { FeedHorizonEntity } from './store/feed-horizon.entity';

@Module({
  imports: [TypeOrmModule.forFeature([EventEntity, FeedHorizonEntity])],
  providers: [EventsRepository, Outbox, EventLog, EventRetention],
  exports: [Outbox, EventLog, EventRetention],
})
export class EventsModule {}
