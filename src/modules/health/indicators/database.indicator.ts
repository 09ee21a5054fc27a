import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import { Database } from '../../../platform/database';
import { within } from '../../../platform/jobs';

const PATIENCE_MS = 1500;

@Injectable()
export class DatabaseIndicator {
  /** Shared, so that many health requests to a frozen database take one connection. */
  private ping: Promise<boolean> | undefined;

  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly db: Database,
  ) {}

  async check(): Promise<HealthIndicatorResult> {
    this.ping ??= this.db
      .query('SELECT 1')
      .then(
        () => true,
        () => false,
      )
      .finally(() => (this.ping = undefined));
    const indicator = this.indicators.check('database');
    return (await within(PATIENCE_MS, this.ping)) ? indicator.up() : indicator.down();
  }
}
