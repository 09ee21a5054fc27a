export type { Outcome } from './ingest-plan';
export { Ingestion } from './ingestion';
export { assertUnchanged, StaleReadError } from './stale-read';
export { TransfersModule } from './transfers.module';
