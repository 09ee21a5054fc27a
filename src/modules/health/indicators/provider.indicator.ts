import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import type { ChainConfig } from '../../../domain';
import { ProviderHealth } from '../provider-health';

/** Whether a chain's provider answers. The result has no error texts, because anyone may read it. */
@Injectable()
export class ProviderIndicator {
  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly providers: ProviderHealth,
  ) {}

  check(chain: ChainConfig): HealthIndicatorResult {
    const indicator = this.indicators.check(chain.id);
    return this.providers.isUp(chain) ? indicator.up() : indicator.down();
  }
}
