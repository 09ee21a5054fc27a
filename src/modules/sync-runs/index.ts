export { RunQueue } from './run-queue';
export { located } from './sync-runs.controller';
export { RunDto, SyncRequestDto } from './sync-runs.dto';
export { SyncRunsModule } from './sync-runs.module';
