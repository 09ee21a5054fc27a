export { EVENT_SCHEMAS } from './event-schemas';
export { EventFeed } from './event-feed';
export { FeedModule } from './feed.module';
