import type { Config } from '../config';
import { Job } from '../jobs';
import type { Metrics } from './metrics';

/** Counts rows for gauges in the background, so that a scrape never touches the database. */
export abstract class GaugeJob extends Job {
  readonly everyMs: number;
  override readonly onEveryReplica = true;
  private countedAt = Date.now();

  constructor(
    source: string,
    protected readonly metrics: Metrics,
    config: Config,
  ) {
    super();
    this.everyMs = config.gaugeDelayMs;
    metrics.beforeScrape(() => metrics.gaugeAge.set({ source }, (Date.now() - this.countedAt) / 1000));
  }

  /** If it throws, the gauges keep their last values and their age grows. */
  protected abstract count(): Promise<void>;

  protected async step(): Promise<boolean> {
    await this.count();
    this.countedAt = Date.now();
    return false;
  }
}
