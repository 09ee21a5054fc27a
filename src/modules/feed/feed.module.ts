import { Module } from '@nestjs/common';
import { EventsModule } from '../events';
import { LedgerModule } from '../ledger';
import { EventFeed } from './event-feed';
import { EventsController } from './events.controller';

/** A transfer's event only names its transfer, so showing events needs the ledger as well. */
@Module({
  imports: [EventsModule, LedgerModule],
  controllers: [EventsController],
  providers: [EventFeed],
  exports: [EventFeed],
})
export class FeedModule {}
