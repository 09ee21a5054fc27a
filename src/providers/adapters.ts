import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import type { ChainConfig } from '../domain';
import { Config, StartupError } from '../platform/config';
import type { Adapter, FollowedAdapter, ReportedAdapter } from './adapter';
import { ChainFamilies } from './chain-families';
import type { EndpointOptions } from './chain-family';
import { PROVIDER_CALLS } from './providers.metrics';
import { ConfiguredChains } from './settings/configured-chains';
import { HttpEndpoint, type Transport } from './transport/http-endpoint';
import { ParseTurns } from './transport/parse-turns';
import { RateLimiter } from './transport/rate-limiter';

/** Room for the traces of a full block. */
const DEFAULT_MAX_ANSWER_BYTES = 64 * 1024 * 1024;

/** The adapter of each configured chain. All work on a chain shares it, and so its rate limit. */
@Injectable()
export class Adapters implements OnApplicationShutdown {
  private readonly byChain = new Map<string, Adapter>();
  private readonly agents: Dispatcher[] = [];

  constructor(
    private readonly config: Config,
    @InjectMetric(PROVIDER_CALLS) private readonly calls: Counter<'chain' | 'endpoint' | 'method' | 'result'>,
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

  of(chainId: string): Adapter | undefined {
    return this.byChain.get(chainId);
  }

  ifFollowed(chainId: string): FollowedAdapter | undefined {
    const adapter = this.of(chainId);
    return adapter?.source === 'blocks' ? adapter : undefined;
  }

  followed(chainId: string): FollowedAdapter {
    const adapter = this.ifFollowed(chainId);
    if (!adapter) throw new Error(`${chainId} is not a followed chain.`);
    return adapter;
  }

  reported(chainId: string): ReportedAdapter {
    const adapter = this.of(chainId);
    if (adapter?.source !== 'reports') throw new Error(`${chainId} has no reports to fetch.`);
    return adapter;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.agents.map((agent) => agent.destroy()));
  }

  private openEndpoints(
    { id, rpc, headers, rateLimit }: ChainConfig,
    {
      maxAnswerBytes = DEFAULT_MAX_ANSWER_BYTES,
      hasHeavyAnswers,
      rewrite = (target) => target,
    }: EndpointOptions = {},
  ): HttpEndpoint[] {
    const { timeoutMs } = this.config.providers;
    const agent = openAgent(timeoutMs);
    this.agents.push(agent);
    const shared = {
      dispatcher: agent,
      limiter: rateLimit === null ? null : new RateLimiter(rateLimit),
      parseTurns: hasHeavyAnswers ? new ParseTurns() : undefined,
      endpointCount: rpc.length,
      maxAnswerBytes,
      timeoutMs,
    };
    return rpc.map((url, index) => {
      const count: Transport['count'] = (result, method, calls) =>
        this.calls.inc({ chain: id, endpoint: index + 1, method, result }, calls);
      return new HttpEndpoint(rewrite({ url, headers }), { ...shared, count });
    });
  }
}

/** Goes by `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. */
function openAgent(timeoutMs: number): Dispatcher {
  try {
    // Plain HTTP is not tunnelled, because many proxies allow a tunnel only to port 443.
    return new EnvHttpProxyAgent({ connect: { timeout: timeoutMs }, proxyTunnel: false });
  } catch {
    // The error quotes the URL, which may contain a password.
    throw new StartupError('HTTP_PROXY and HTTPS_PROXY must be URLs such as http://proxy:3128.');
  }
}
