import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import { outsideRequest } from '../../../platform/database';
import { within } from '../../../platform/jobs';
import { ChainsService } from '../../chains';

const PATIENCE_MS = 1500;

/** Up while the database takes writes. The result has no error text, because anyone may read it. */
@Injectable()
export class DatabaseIndicator {
  /** Shared, so that many health requests to a frozen database take one connection. */
  private probe: Promise<string | null> | undefined;

  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly chains: ChainsService,
  ) {}

  async check(): Promise<HealthIndicatorResult> {
    this.probe ??= outsideRequest(() => this.chains.writeFault()).finally(() => (this.probe = undefined));
    const indicator = this.indicators.check('database');
    return (await within(PATIENCE_MS, this.probe)) === null ? indicator.up() : indicator.down();
  }
}
