import { Injectable } from '@nestjs/common';
import { Config } from '../../../platform/config';
import { type Claimed, ClaimingJob, type StopSignals } from '../../../platform/jobs';
import { type RunState, RunStateRepository } from '../store/run-state.repository';
import { RunWorker } from './run-worker';

@Injectable()
export class RequestedRunsJob extends ClaimingJob<Claimed<RunState>> {
  protected readonly slots: number;
  protected readonly automatic: boolean = false;

  constructor(
    private readonly states: RunStateRepository,
    private readonly worker: RunWorker,
    config: Config,
  ) {
    super(config.worker.tickMs);
    this.slots = config.runs.slots;
  }

  protected claim(freeSlots: number): Promise<Claimed<RunState>[]> {
    return this.states.claim(this.automatic, freeSlots);
  }

  protected work(claimed: Claimed<RunState>, stop: StopSignals): Promise<void> {
    return this.worker.work(claimed, stop);
  }
}

/** Automatic runs have slots of their own, so that a slow provider never keeps a caller's run waiting. */
@Injectable()
export class AutomaticRunsJob extends RequestedRunsJob {
  protected override readonly automatic = true;
}
