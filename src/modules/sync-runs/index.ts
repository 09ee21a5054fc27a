export { RunQueue } from './run-queue';
export { SyncRunsModule } from './sync-runs.module';
