import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import { Shutdown } from '../../../platform/jobs';

/** Takes a replica out of its load balancer as soon as it begins to shut down. Until then the indicator shows nothing. */
@Injectable()
export class ShutdownIndicator {
  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly shutdown: Shutdown,
  ) {}

  check(): HealthIndicatorResult {
    return this.shutdown.draining.aborted ? this.indicators.check('shutdown').down() : {};
  }
}
