export { EventFeed } from './event-feed';
export { FeedModule } from './feed.module';
