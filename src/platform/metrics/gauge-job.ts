import type { Config } from '../config';
import { Job } from '../jobs';
import type { GaugeAges } from './gauge-ages';

/** Counts rows for gauges in the background, so that a scrape never touches the database. */
export abstract class GaugeJob extends Job {
  override readonly onEveryReplica = true;

  constructor(
    private readonly source: string,
    private readonly ages: GaugeAges,
    config: Config,
  ) {
    super(config.gaugeDelayMs);
    ages.reset(source);
  }

  /** If counting throws, the gauges keep their last values and their age grows. */
  protected abstract count(): Promise<void>;

  protected async step(): Promise<boolean> {
    await this.count();
    this.ages.reset(this.source);
    return false;
  }
}
