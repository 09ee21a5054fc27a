import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Agent } from 'undici';
import { type ChainConfig, Config } from '../platform/config';
import { Metrics } from '../platform/metrics';
import { withKeyInHeader } from './alchemy/alchemy-key';
import { AlchemyRanges } from './alchemy/alchemy-ranges';
import { BridgeReports, MAX_BRIDGE_ANSWER_BYTES } from './bridge/bridge-reports';
import { evmProvider } from './evm/evm-provider';
import type { Provider } from './provider';
import { stellarProvider } from './stellar/stellar-provider';
import { HttpEndpoint, type Transport } from './transport/http-endpoint';
import { RateLimiter } from './transport/rate-limiter';

/** Room for the traces of a full block. */
const MAX_NODE_ANSWER_BYTES = 64 * 1024 * 1024;

/** The adapter of each configured chain. All work on a chain shares it, and so its rate limit. */
@Injectable()
export class Providers implements OnApplicationShutdown {
  private readonly byChain = new Map<string, Provider>();
  private readonly agents: Agent[] = [];

  constructor(
    private readonly config: Config,
    private readonly metrics: Metrics,
  ) {
    for (const chain of config.chains.values()) this.byChain.set(chain.id, this.build(chain));
  }

  /** A chain that is not configured has no capabilities. */
  of(chainId: string): Provider {
    return this.byChain.get(chainId) ?? {};
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.agents.map((agent) => agent.destroy()));
  }

  private build(chain: ChainConfig): Provider {
    switch (chain.provider) {
      case 'evm':
        return evmProvider(chain, this.endpoints(chain));
      case 'alchemy':
        return evmProvider(chain, this.endpoints(chain), AlchemyRanges);
      case 'stellar':
        return stellarProvider(chain, this.endpoints(chain));
      case 'bridge':
        return { reports: new BridgeReports(chain.id, this.endpoints(chain)) };
      case 'push':
        return {};
    }
  }

  private endpoints({ id, provider, rpc, headers, rateLimit }: ChainConfig): HttpEndpoint[] {
    const { timeoutMs } = this.config.providers;
    const maxResponseSize = provider === 'bridge' ? MAX_BRIDGE_ANSWER_BYTES : MAX_NODE_ANSWER_BYTES;
    const agent = new Agent({ maxResponseSize, connect: { timeout: timeoutMs } });
    this.agents.push(agent);
    const transport: Transport = {
      dispatcher: agent,
      limiter: rateLimit === null ? null : new RateLimiter(rateLimit),
      timeoutMs,
      count: (result) => this.metrics.providerCalls.inc({ chain: id, result }),
    };
    return rpc
      .map((url) => (provider === 'alchemy' ? withKeyInHeader(url, headers) : { url, headers }))
      .map((endpoint) => new HttpEndpoint(endpoint.url, endpoint.headers, transport));
  }
}
