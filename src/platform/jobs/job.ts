import { Logger } from '@nestjs/common';
import { DatabaseUnavailableError, outsideRequest } from '../database';
import { LeaseLostError } from './leases';
import type { StopSignals } from './signals';

const REPEAT_LOG_AFTER_MS = 30_000;

/**
 * Background work that the scheduler finds and ticks. A job never overlaps itself and never waits for another.
 * Provide a subclass in any module.
 */
export abstract class Job {
  /** Whether the job also runs on replicas whose role is `api`. */
  readonly onEveryReplica: boolean = false;

  protected readonly logger = new Logger(this.constructor.name);
  private stop: StopSignals | undefined;
  private running: Promise<void> | undefined;
  private woken = false;
  private lastLogged = { message: '', at: 0 };

  constructor(readonly everyMs: number) {}

  /** One step of work. Gives true if there is more to do at once. */
  protected abstract step(stop: StopSignals): Promise<boolean>;

  start(stop: StopSignals): void {
    this.stop = stop;
    this.wake();
  }

  tick(): void {
    if (!this.running) this.wake();
  }

  /** Runs a step now or, if one is running, right after it. */
  wake(): void {
    const { stop } = this;
    if (!stop) return;
    this.woken = true;
    this.running ??= outsideRequest(() => this.loop(stop));
  }

  /** Resolves when the work in hand has ended. */
  async settled(): Promise<void> {
    await this.running;
  }

  protected report(error: unknown): void {
    if (this.stop?.aborted.aborted) return;
    const { message } = error as Error;
    // During an outage every tick fails in the same way.
    if (message === this.lastLogged.message && Date.now() - this.lastLogged.at < REPEAT_LOG_AFTER_MS) return;
    this.lastLogged = { message, at: Date.now() };
    if (error instanceof DatabaseUnavailableError)
      this.logger.warn(`${this.constructor.name} waits for the database: ${message}`);
    else if (error instanceof LeaseLostError) this.logger.warn(message);
    else this.logger.error({ err: error }, `${this.constructor.name} failed`);
  }

  private async loop(stop: StopSignals): Promise<void> {
    // Yield once, so that `wake` has set `running`, and several wakes in a row cause only one step.
    await Promise.resolve();
    while (this.woken && !stop.draining.aborted) {
      this.woken = false;
      try {
        if (await this.step(stop)) this.woken = true;
      } catch (error) {
        this.report(error);
      }
    }
    this.running = undefined;
  }
}
