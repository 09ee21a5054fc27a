import type { INestApplication } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { ChainStateCache } from '../../src/modules/chains';
import { FollowerJob } from '../../src/modules/follower/follower.job';
import { Config } from '../../src/platform/config';
import { Job } from '../../src/platform/jobs';
import { GaugeJob, ScrapeHooks } from '../../src/platform/metrics';

const TICKS_UNTIL_IDLE = 5;
const TICKS_FOR_ONE = 5;

/**
 * Lets a job that nothing has woken lately skip most of its ticks. A test needs a short tick for the one or two jobs that
 * it exercises, and the others' empty polls would take more processor time than the test itself.
 */
export function slowDownIdleJobs(app: INestApplication): void {
  const { tickMs } = app.get(Config).worker;
  for (const { instance: job } of app.get(DiscoveryService).getProviders()) {
    // The follower takes one chain a tick, and asks nothing once it has them all.
    if (!(job instanceof Job) || job instanceof FollowerJob) continue;
    if (job.everyMs !== tickMs && !(job instanceof ChainStateCache && job.everyMs < tickMs)) continue;
    const wake = job.wake.bind(job);
    let idleTicks = TICKS_UNTIL_IDLE;
    // Never reset, so that idle jobs keep ticking together, and share a statement.
    let allTicks = 0;
    job.wake = () => {
      idleTicks = 0;
      wake();
    };
    job.tick = () => {
      const ticks = idleTicks + 1;
      allTicks++;
      if (ticks < TICKS_UNTIL_IDLE || allTicks % TICKS_FOR_ONE === 0) Job.prototype.tick.call(job);
      // A tick wakes the job too, and is no sign of work.
      idleTicks = ticks;
    };
  }
}

/** Stops the recounting of gauges until the first scrape, which most tests never make. */
export function pauseUnreadGauges(app: INestApplication): void {
  let isScraped = false;
  app.get(ScrapeHooks).add(() => (isScraped = true));
  for (const { instance: job } of app.get(DiscoveryService).getProviders()) {
    // The health answers read the cache of chains too.
    if (job instanceof GaugeJob && !(job instanceof ChainStateCache))
      job.tick = () => isScraped && Job.prototype.tick.call(job);
  }
}
