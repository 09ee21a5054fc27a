export * from './event';
export { EventFeed } from './event-feed';
export type { EventDto } from './events.dto';
export { Outbox } from './outbox';
export { OutboxModule } from './outbox.module';
