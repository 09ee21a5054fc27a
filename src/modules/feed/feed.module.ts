import { Module } from '@nestjs/common';
import { DepositsModule } from '../deposits';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { EventFeed } from './event-feed';
import { EventsController } from './events.controller';

/** The events of transfers and deposits only name their transfers, so showing events needs those modules as well. */
@Module({
  imports: [EventsModule, LedgerModule, DepositsModule],
  controllers: [EventsController],
  providers: [EventFeed],
  exports: [EventFeed],
})
export class FeedModule {}
