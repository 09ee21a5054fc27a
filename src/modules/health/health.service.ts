import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { type HealthCheckResult, HealthCheckService, type HealthIndicatorFunction } from '@nestjs/terminus';
import { ConfiguredChains } from '../../providers';
import { ChainIndicator } from './indicators/chain.indicator';
import { DatabaseIndicator } from './indicators/database.indicator';
import { ProviderIndicator } from './indicators/provider.indicator';
import { ShutdownIndicator } from './indicators/shutdown.indicator';
import { ProviderHealth } from './provider-health';

export interface Readiness extends HealthCheckResult {
  ready: boolean;
}

@Injectable()
export class HealthService {
  constructor(
    private readonly terminus: HealthCheckService,
    private readonly databaseIndicator: DatabaseIndicator,
    private readonly shutdownIndicator: ShutdownIndicator,
    private readonly providerIndicator: ProviderIndicator,
    private readonly chainIndicator: ChainIndicator,
    private readonly providers: ProviderHealth,
    private readonly configured: ConfiguredChains,
  ) {}

  async readiness(): Promise<Readiness> {
    const required = this.providers.chains().filter((chain) => chain.required);
    const result = await this.check(required.map((chain) => () => this.providerIndicator.check(chain)));
    return { ...result, ready: result.status === 'ok', ...this.familyFields() };
  }

  details(): Promise<HealthCheckResult> {
    return this.check(this.providers.chains().map((chain) => () => this.chainIndicator.check(chain)));
  }

  private async check(ofChains: HealthIndicatorFunction[]): Promise<HealthCheckResult> {
    try {
      return await this.terminus.check([
        ...ofChains,
        () => this.databaseIndicator.check(),
        () => this.shutdownIndicator.check(),
      ]);
    } catch (error) {
      // Terminus throws its result when something is down. Ours is sent as it is, and not as a problem.
      if (error instanceof ServiceUnavailableException) return error.getResponse() as HealthCheckResult;
      throw error;
    }
  }

  /** One field for each configured family that has a `readinessField`. */
  private familyFields(): Record<string, 'ok' | 'unreachable'> {
    const fields: Record<string, 'ok' | 'unreachable'> = {};
    for (const { traits } of this.configured.values())
      if (traits.readinessField) fields[traits.readinessField] = 'ok';
    for (const chain of this.providers.chains()) {
      const field = chain.traits.readinessField;
      if (field && !this.providers.isUp(chain)) fields[field] = 'unreachable';
    }
    return fields;
  }
}
