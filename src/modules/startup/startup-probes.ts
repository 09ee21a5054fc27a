import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import { type ChainConfig, isFollowed } from '../../domain';
import { Config, StartupError } from '../../platform/config';
import { Shutdown } from '../../platform/jobs';
import {
  Adapters,
  orProviderError,
  MisconfiguredError,
  type ProbeResult,
  ProviderError,
} from '../../providers';
import { ChainStateCache } from '../chains';
import { ProviderHealth } from '../health';

const TRIES = 3;
const BETWEEN_TRIES_MS = 500;

/** Probes every followed chain at start. A failure is a warning, except in production, where it can stop the start. */
@Injectable()
export class StartupProbes {
  private readonly logger = new Logger('Providers');

  constructor(
    private readonly health: ProviderHealth,
    private readonly states: ChainStateCache,
    private readonly adapters: Adapters,
    private readonly shutdown: Shutdown,
    private readonly config: Config,
  ) {}

  async checkAll(): Promise<void> {
    await this.states.refresh();
    const refusals = await Promise.all(
      this.health
        .chains()
        .filter(isFollowed)
        .map((chain) => this.check(chain)),
    );
    if (refusals.some(Boolean)) throw new StartupError(`Cannot start. ${refusals.filter(Boolean).join(' ')}`);
  }

  private async check(chain: ChainConfig): Promise<string | undefined> {
    for (let tries = 1; ; tries++) {
      const results = await this.health.probe(chain);
      const fatal = this.config.production ? fatalFailure(chain, results) : undefined;
      if (fatal && tries === TRIES)
        return `${chain.id}, endpoint ${results.indexOf(fatal) + 1}: ${fatal.message}`;
      if (fatal) {
        await sleep(BETWEEN_TRIES_MS);
        continue;
      }
      for (const [index, result] of results.entries()) {
        if (result instanceof ProviderError)
          this.logger.warn(
            `${chain.id}, endpoint ${index + 1}: ${result.message} It is not read until a probe passes.`,
          );
      }
      if (results.some((result) => typeof result === 'number')) await this.warnOfAssets(chain);
      return undefined;
    }
  }

  private async warnOfAssets({ id, assets }: ChainConfig): Promise<void> {
    const asking = this.adapters.followed(id).assetWarnings?.(assets, { signal: this.shutdown.aborted });
    const warnings = asking ? await orProviderError(asking) : [];
    for (const warning of warnings instanceof ProviderError
      ? [`Its tokens could not be checked. ${warnings.message}`]
      : warnings)
      this.logger.warn(`${id}: ${warning}`);
  }
}

/** The failure that must stop the start: a mistake in the configuration on any chain, or an outage of a required one. */
function fatalFailure(chain: ChainConfig, results: ProbeResult[]): ProviderError | undefined {
  const failures = results.filter((result) => result instanceof ProviderError);
  const mistakes = failures.filter((failure) => failure instanceof MisconfiguredError);
  const wrongNetwork = mistakes.find(({ reason }) => reason === 'wrong_network');
  if (wrongNetwork || failures.length < results.length) return wrongNetwork;
  const permanent = mistakes.filter(
    ({ reason }) => reason === 'unfit' || (reason === 'rejected' && chain.traits.rejectedKeyStopsStart),
  );
  return chain.required || permanent.length === results.length ? failures[0] : undefined;
}
