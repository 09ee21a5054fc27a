import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { Agent } from 'undici';
import type { ChainConfig } from '../domain';
import { Config } from '../platform/config';
import type { Adapter } from './adapter';
import { ChainFamilies } from './chain-families';
import type { EndpointOptions } from './chain-family';
import { PROVIDER_CALLS } from './providers.metrics';
import { ConfiguredChains } from './settings/configured-chains';
import { HttpEndpoint, type Transport } from './transport/http-endpoint';
import { RateLimiter } from './transport/rate-limiter';

/** Room for the traces of a full block. */
const DEFAULT_MAX_ANSWER_BYTES = 64 * 1024 * 1024;

/** The adapter of each configured chain. All work on a chain shares it, and so its rate limit. */
@Injectable()
export class Adapters implements OnApplicationShutdown {
  private readonly byChain = new Map<string, Adapter>();
  private readonly agents: Agent[] = [];

  constructor(
    private readonly config: Config,
    @InjectMetric(PROVIDER_CALLS) private readonly calls: Counter<'chain' | 'result'>,
    chains: ConfiguredChains,
    families: ChainFamilies,
  ) {
    for (const chain of chains.values()) {
      this.byChain.set(
        chain.id,
        families.of(chain).createAdapter(chain, (options) => this.openEndpoints(chain, options)),
      );
    }
  }

  /** A chain that is not configured has no capabilities. */
  of(chainId: string): Adapter {
    return this.byChain.get(chainId) ?? {};
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.agents.map((agent) => agent.destroy()));
  }

  private openEndpoints(
    { id, rpc, headers, rateLimit }: ChainConfig,
    { maxAnswerBytes = DEFAULT_MAX_ANSWER_BYTES, rewrite = (target) => target }: EndpointOptions = {},
  ): HttpEndpoint[] {
    const { timeoutMs } = this.config.providers;
    const agent = new Agent({ maxResponseSize: maxAnswerBytes, connect: { timeout: timeoutMs } });
    this.agents.push(agent);
    const transport: Transport = {
      dispatcher: agent,
      limiter: rateLimit === null ? null : new RateLimiter(rateLimit),
      timeoutMs,
      count: (result) => this.calls.inc({ chain: id, result }),
    };
    return rpc.map((url) => new HttpEndpoint(rewrite({ url, headers }), transport));
  }
}
