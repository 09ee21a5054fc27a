export { ClaimingJob } from './claiming-job';
export { Job } from './job';
export { JobsModule } from './jobs.module';
export { LeasedEntity } from './leased.entity';
export { type Claimed, IS_UNLEASED_SQL, type Lease, LeaseLostError, Leases } from './leases';
export { PruningJob } from './pruning-job';
export { SharedLook } from './shared-look';
export { Shutdown } from './shutdown';
export { sharedAbortController, sleep, type StopSignals, withChildAbort, within } from './signals';
