export { EventLog } from './event-log';
export { EventRetention } from './event-retention';
export { EVENT_TYPES, type EventType, type NewEvent, type PublishedEvent, type StoredEvent } from './event';
export { EventsModule } from './events.module';
export { Outbox } from './outbox';
export { EVENTS_VIEW } from './store/views';
