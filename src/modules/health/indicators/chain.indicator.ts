import { Injectable } from '@nestjs/common';
import { type HealthIndicatorResult, HealthIndicatorService } from '@nestjs/terminus';
import type { ChainConfig } from '../../../domain';
import { ChainStateCache } from '../../chains';
import { ProviderHealth } from '../provider-health';

/** Whether a chain is being read, with its cursors and the state of each endpoint. */
@Injectable()
export class ChainIndicator {
  constructor(
    private readonly indicators: HealthIndicatorService,
    private readonly providers: ProviderHealth,
    private readonly states: ChainStateCache,
  ) {}

  check(chain: ChainConfig): HealthIndicatorResult {
    const stored = this.states.get(chain.id);
    const { status, lastError, headHeight, scannedHeight, confirmedHeight } =
      (stored && this.states.asKnownNow(stored)) ?? {};
    const error =
      this.providers.fault(chain) ?? (status === 'HALTED' || status === 'DOWN' ? lastError : null);
    const endpoints = this.providers
      .endpointErrors(chain.id)
      .map((each) => ({ up: each === null, error: each }));
    const details = {
      required: chain.required,
      error,
      headHeight,
      scannedHeight,
      confirmedHeight,
      endpoints,
    };
    const indicator = this.indicators.check(chain.id);
    return error ? indicator.down(details) : indicator.up(details);
  }
}
