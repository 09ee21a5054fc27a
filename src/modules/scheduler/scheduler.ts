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
import { Job, SharedLook, Shutdown, within } from '../../platform/jobs';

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
    private readonly look: SharedLook,
    private readonly shutdown: Shutdown,
    private readonly config: Config,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs = this.discovery
      .getProviders()
      .map(({ instance }): unknown => instance)
      .filter((instance) => instance instanceof Job)
      .filter((job) => job.onEveryReplica || this.config.role !== 'api');
    const { tickMs } = this.config.worker;
    // The workers' jobs tick together, so that one statement looks for the work of all.
    const together = this.jobs.filter((job) => !job.onEveryReplica && job.everyMs % tickMs === 0);
    let tickedMs = 0;
    this.look.begin();
    this.every(tickMs, Scheduler.name, () => {
      tickedMs += tickMs;
      this.look.begin();
      for (const job of together) if (tickedMs % job.everyMs === 0) job.tick();
    });
    for (const job of this.jobs) {
      job.start(this.shutdown);
      if (!together.includes(job)) this.every(job.everyMs, job.constructor.name, () => job.tick());
    }
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.shutdown.beginDraining();
    // Requests are served meanwhile, so that a load balancer has time to see that this replica is unready.
    await Promise.all([this.drain(), sleep(this.config.http.shutdownDelayMs)]);
  }

  private every(intervalMs: number, name: string, action: () => void): void {
    this.registry.addInterval(name, setInterval(action, intervalMs));
  }

  private async drain(): Promise<void> {
    const settled = Promise.all(this.jobs.map((job) => job.settled()));
    const drained = await within(this.config.worker.shutdownTimeoutMs, settled);
    if (!drained) this.logger.warn('Interrupting the work that did not end within the shutdown timeout');
    this.shutdown.abortWork();
    await within(RELEASE_TIMEOUT_MS, settled);
  }
}
