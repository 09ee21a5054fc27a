export { CatchUps } from './catch-ups';
export { SyncRunsModule } from './sync-runs.module';
