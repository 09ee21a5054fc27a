import { Injectable } from '@nestjs/common';
import { type ChainConfig, endpointId } from '../../domain';
import { Config } from '../../platform/config';
import { Database, type Sql } from '../../platform/database';
import { Job } from '../../platform/jobs';
import { Adapters, ConfiguredChains } from '../../providers';
import { lookIntervalMs } from './look-interval';
import { type EndpointNews, EndpointsRepository } from './store/endpoints.repository';

export interface EndpointState {
  number: number;
  /** Null until the endpoint has been called. */
  up: boolean | null;
  lastError: string | null;
  headHeight: number | null;
}

/**
 * Shares what each replica's probes and work have shown of the endpoints, and makes no call of its own. A replica that
 * only serves the API probes seldom, and never calls a bridge.
 */
@Injectable()
export class EndpointStates extends Job {
  override readonly onEveryReplica = true;
  private savedUntilMs = 0;

  constructor(
    private readonly db: Database,
    private readonly endpoints: EndpointsRepository,
    private readonly adapters: Adapters,
    private readonly configured: ConfiguredChains,
    config: Config,
  ) {
    super(lookIntervalMs(config));
  }

  async of(sql: Sql, chain: ChainConfig): Promise<EndpointState[]> {
    const rows = chain.rpc.length > 0 ? await this.endpoints.ofChain(sql, chain.id) : [];
    return chain.rpc.map((_url, index) => {
      const number = index + 1;
      const row = rows.find((each) => each.endpointId === endpointId(chain, number));
      const { lastError = null, headHeight = null } = row ?? {};
      return { number, up: row ? lastError === null : null, lastError, headHeight };
    });
  }

  protected async step(): Promise<boolean> {
    const nowMs = performance.now();
    const news = [...this.configured.values()].flatMap((chain) => this.newsOf(chain, nowMs));
    if (news.length > 0) await this.endpoints.save(this.db, news);
    this.savedUntilMs = nowMs;
    return false;
  }

  private newsOf(chain: ChainConfig, nowMs: number): EndpointNews[] {
    const adapter = this.adapters.of(chain.id);
    if (!adapter || adapter.source === 'pushed') return [];
    return adapter.lastCalls().flatMap(({ endpoint, error, atMs, head }) => {
      if (atMs <= this.savedUntilMs) return [];
      return {
        chainId: chain.id,
        endpointId: endpointId(chain, endpoint),
        lastError: error,
        // Another replica may have stored a newer head since this one asked.
        headHeight: head && head.atMs > this.savedUntilMs ? head.height : null,
        ageMs: nowMs - atMs,
      };
    });
  }
}
