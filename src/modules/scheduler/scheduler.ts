import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { SchedulerRegistry } from '@nestjs/schedule';
import { Config } from '../../platform/config';
import { Job, Shutdown, within } from '../../platform/jobs';

/** The time that aborted work gets to release its leases. */
const RELEASE_TIMEOUT_MS = 5000;

/** Ticks every job that any module provides, and ends them before the HTTP server and the pool close. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger(Scheduler.name);
  private jobs: Job[] = [];

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly registry: SchedulerRegistry,
    private readonly shutdown: Shutdown,
    private readonly config: Config,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs = this.discovery
      .getProviders()
      .map(({ instance }): unknown => instance)
      .filter((instance) => instance instanceof Job)
      .filter((job) => job.onEveryReplica || this.config.role !== 'api');
    for (const job of this.jobs) {
      job.start(this.shutdown);
      this.registry.addInterval(
        job.constructor.name,
        setInterval(() => job.tick(), job.everyMs),
      );
    }
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.shutdown.beginDraining();
    // Requests are served meanwhile, so that a load balancer has time to see that this replica is unready.
    await Promise.all([this.drain(), sleep(this.config.http.shutdownDelayMs)]);
  }

  private async drain(): Promise<void> {
    const settled = Promise.all(this.jobs.map((job) => job.settled()));
    const drained = await within(this.config.worker.shutdownTimeoutMs, settled);
    if (!drained) this.logger.warn('Interrupting the work that did not end within the shutdown timeout');
    this.shutdown.abortWork();
    await within(RELEASE_TIMEOUT_MS, settled);
  }
}
