import { Module } from '@nestjs/common';
import { EventFeed } from './event-feed';
import { EventsController } from './events.controller';
import { EventsRepository } from './events.repository';
import { Outbox } from './outbox';

@Module({
  controllers: [EventsController],
  providers: [EventsRepository, Outbox, EventFeed],
  exports: [Outbox, EventFeed],
})
export class OutboxModule {}
