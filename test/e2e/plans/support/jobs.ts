import { DiscoveryService } from '@nestjs/core';
import { FollowerJob } from '../../../../src/modules/follower/follower.job';
import { ClaimingJob, Job } from '../../../../src/platform/jobs';
import { until } from '../../../../tools/devkit/wait';
import type { Service } from '../../../support/service';

/** All jobs of a service, whatever modules provide them. */
export class Jobs {
  private readonly all: Job[];
  private readonly stepped = new Set<Job>();
  private readonly withoutWork = new Set<Job>();
  private paused: Promise<unknown> | undefined;

  constructor({ app }: Service) {
    const providers = app.get(DiscoveryService).getProviders();
    this.all = providers.map(({ instance }) => instance).filter((instance) => instance instanceof Job);
    for (const job of this.all as any[]) {
      const step = job.step.bind(job);
      job.step = (stop: unknown) => {
        this.stepped.add(job);
        return this.paused ? this.paused.then(() => step(stop)) : step(stop);
      };
      if (!(job instanceof ClaimingJob) || job instanceof FollowerJob) continue;
      const work = (job as any).work.bind(job);
      this.withoutWork.add(job);
      (job as any).work = (...parameters: unknown[]) => (this.withoutWork.delete(job), work(...parameters));
    }
  }

  async pausedDuring<T>(work: Promise<T>): Promise<T> {
    this.paused = work.catch(() => undefined);
    return work.finally(() => (this.paused = undefined));
  }

  /** Has each job take a step, also those that tick once in ten minutes. */
  async runAll(): Promise<void> {
    this.stepped.clear();
    for (const job of this.all) job.wake();
    await until(() => this.stepped.size === this.all.length);
    // A claiming job's own `settled` would wait for work that never ends, such as following.
    await Promise.all(this.all.map((job) => Job.prototype.settled.call(job)));
  }

  /** The jobs that claim work, and have had none. The follower had claimed its chain before. */
  namesWithoutWork(): string[] {
    return [...this.withoutWork].map((job) => job.constructor.name);
  }
}
