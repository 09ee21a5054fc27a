export { ClaimingJob } from './claiming-job';
export { Job } from './job';
export { type Claimed, type Lease, LeaseLostError, Leases } from './leases';
export { LeasingModule } from './leasing.module';
export { PruningJob } from './pruning-job';
export { Shutdown } from './shutdown';
export { pause, type StopSignals, withChildAbort, within } from './signals';
