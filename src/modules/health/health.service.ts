import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import {
  type HealthCheckResult,
  HealthCheckService,
  type HealthIndicatorResult,
  HealthIndicatorService,
} from '@nestjs/terminus';
import { type ChainConfig, Config } from '../../platform/config';
import { Database } from '../../platform/database';
import { Shutdown, within } from '../../platform/jobs';
import { ChainStatesJob } from './chain-states.job';
import { ProviderHealth } from './provider-health';

const DATABASE_PATIENCE_MS = 1500;

export interface Readiness extends HealthCheckResult {
  ready: boolean;
  stellar_rpc?: 'ok' | 'unreachable';
}

@Injectable()
export class HealthService {
  private ping: Promise<boolean> | undefined;

  constructor(
    private readonly terminus: HealthCheckService,
    private readonly indicators: HealthIndicatorService,
    private readonly db: Database,
    private readonly providers: ProviderHealth,
    private readonly states: ChainStatesJob,
    private readonly shutdown: Shutdown,
    private readonly config: Config,
  ) {}

  /** It is open to anyone, so it holds no error texts. */
  async readiness(): Promise<Readiness> {
    const chains = this.providers.chains();
    const isUp = (chain: ChainConfig): boolean => this.providers.fault(chain) === null;
    const result = await this.check(
      chains.filter(({ required }) => required).map((chain) => this.indicate(chain.id, isUp(chain))),
    );
    const readiness: Readiness = { ...result, ready: result.status === 'ok' };
    if (this.config.chainsOn('stellar').length > 0) {
      readiness.stellar_rpc = chains.filter(({ provider }) => provider === 'stellar').every(isUp)
        ? 'ok'
        : 'unreachable';
    }
    return readiness;
  }

  details(): Promise<HealthCheckResult> {
    return this.check(
      this.providers.chains().map((chain) => {
        const { status, lastError, headHeight, scannedHeight, confirmedHeight } =
          this.states.get(chain.id) ?? {};
        const error =
          this.providers.fault(chain) ?? (status === 'HALTED' || status === 'DOWN' ? lastError : null);
        const endpoints = this.providers
          .endpointErrors(chain.id)
          .map((each) => ({ up: each === null, error: each }));
        return this.indicate(chain.id, !error, {
          required: chain.required,
          error,
          headHeight,
          scannedHeight,
          confirmedHeight,
          endpoints,
        });
      }),
    );
  }

  private async check(chains: HealthIndicatorResult[]): Promise<HealthCheckResult> {
    const database = this.indicate('database', await this.databaseAnswers());
    const draining = this.shutdown.draining.aborted ? [this.indicate('shutdown', false)] : [];
    try {
      return await this.terminus.check([...chains, database, ...draining].map((result) => () => result));
    } catch (error) {
      if (error instanceof ServiceUnavailableException) return error.getResponse() as HealthCheckResult;
      throw error;
    }
  }

  private async databaseAnswers(): Promise<boolean> {
    this.ping ??= this.db
      .query('SELECT 1')
      .then(
        () => true,
        () => false,
      )
      .finally(() => (this.ping = undefined));
    return (await within(DATABASE_PATIENCE_MS, this.ping)) ?? false;
  }

  private indicate(key: string, isUp: boolean, details: Record<string, unknown> = {}): HealthIndicatorResult {
    const indicator = this.indicators.check(key);
    return isUp ? indicator.up(details) : indicator.down(details);
  }
}
