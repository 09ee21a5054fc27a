export { backoffMs } from './backoff';
export { CatchUps } from './catch-ups';
export { joinPages, type PastPage, PastReader } from './past-reader';
export { RunQueue } from './run-queue';
export { SyncRunsModule } from './sync-runs.module';
