import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Gauge } from 'prom-client';
import { type ChainConfig, hasProvider, isFollowed } from '../../domain';
import { Config } from '../../platform/config';
import { Job, Shutdown } from '../../platform/jobs';
import { ScrapeHooks } from '../../platform/metrics';
import { Adapters, type Call, ConfiguredChains, type ProbeResult, ProviderError } from '../../providers';
import { ChainStateCache, WriteCheck } from '../chains';
import { PROVIDER_UP } from './health.metrics';
import { ProbeSchedule } from './probe-schedule';

/** With the interval between probes, this keeps the time to notice a hang under ten seconds. */
const PROBE_TIMEOUT_MS = 4000;

/** After this many intervals with no new block, another endpoint may have one that the follower's lacks. */
const IDLE_INTERVALS = 4;

interface Probed {
  results: ProbeResult[];
  head: number;
  headMovedAt: number;
  at: number;
}

/** Probes providers in the background, so that health requests cause no calls to them. */
@Injectable()
export class ProviderHealth extends Job {
  override readonly onEveryReplica = true;
  protected override readonly logger = new Logger('Providers');
  private readonly probed = new Map<string, Probed>();
  private readonly probing = new Set<string>();
  private readonly schedules = new Map<string, ProbeSchedule>();

  constructor(
    private readonly adapters: Adapters,
    private readonly states: ChainStateCache,
    private readonly writeCheck: WriteCheck,
    private readonly shutdown: Shutdown,
    private readonly configured: ConfiguredChains,
    scrapeHooks: ScrapeHooks,
    config: Config,
    @InjectMetric(PROVIDER_UP) providerUp: Gauge<'chain'>,
  ) {
    super(config.providers.probeIntervalMs);
    scrapeHooks.add(() => {
      providerUp.reset();
      for (const chain of this.chains()) providerUp.set({ chain: chain.id }, Number(this.isUp(chain)));
    });
  }

  chains(): ChainConfig[] {
    return this.configured.where(
      (chain) => hasProvider(chain) && Boolean(this.states.get(chain.id)?.enabled),
    );
  }

  isUp(chain: ChainConfig): boolean {
    return this.fault(chain) === null;
  }

  /** Why a chain's provider is not healthy, or null if it is. */
  fault({ id, stallAfterMs }: ChainConfig): string | null {
    const state = this.states.get(id);
    // A chain that is not followed has no probe, so the outcome of its last fetches stands for its health.
    if (!this.adapters.ifFollowed(id)) return state?.status === 'DOWN' ? state.lastError : null;
    const probed = this.probed.get(id);
    if (!probed) return 'Provider has not been probed yet.';
    if (probed.results.every((result) => result instanceof ProviderError))
      return probed.results[0]?.message ?? null;
    return probed.at - probed.headMovedAt > stallAfterMs ? 'The head of the chain has stopped moving.' : null;
  }

  /** For each endpoint in the configured order, its error or null. */
  endpointErrors(chainId: string): (string | null)[] {
    return (
      this.probed
        .get(chainId)
        ?.results.map((result) => (result instanceof ProviderError ? result.message : null)) ?? []
    );
  }

  async probe({ id }: ChainConfig): Promise<ProbeResult[]> {
    const call: Call = { signal: this.shutdown.draining, priority: 'head', timeoutMs: PROBE_TIMEOUT_MS };
    const results = await this.adapters.followed(id).probe(call);
    const before = this.probed.get(id);
    const heads = results.filter((result) => typeof result === 'number');
    const head = heads.length > 0 ? Math.max(...heads) : (before?.head ?? -1);
    // The middle head, or the lower of two, so that one endpoint's false head shows no lag.
    const agreed = heads.toSorted((a, b) => a - b)[(heads.length - 1) >> 1];
    if (agreed !== undefined) this.states.noteProbedHead(id, agreed);
    const at = Date.now();
    const state = this.states.get(id);
    // Probes may be far apart. If the follower is down at this head, the head has stood still since its last scan.
    const stoodSince =
      state?.status === 'DOWN' && state.scannedHeight === head ? state.scannedAt.getTime() : at;
    const headMovedAt = Math.min(before?.head === head ? before.headMovedAt : at, stoodSince);
    this.probed.set(id, { results, head, headMovedAt, at });
    return results;
  }

  protected step(): Promise<boolean> {
    // Not awaited: a chain that hangs must not delay the others' next probe.
    for (const chain of this.chains().filter(isFollowed))
      if (!this.probing.has(chain.id) && this.isDue(chain)) void this.probeAndLog(chain);
    return Promise.resolve(false);
  }

  /** Readiness must follow a required chain within seconds. Any other is probed seldom while its work goes well. */
  private isDue(chain: ChainConfig): boolean {
    const { id, required, rpc } = chain;
    // Only probes know the head while the database takes no writes.
    if (required || this.writeCheck.fault !== null) return true;
    const state = this.states.get(id);
    const isIdle = rpc.length > 1 && Date.now() - Number(state?.scannedAt) > IDLE_INTERVALS * this.everyMs;
    const situation = [
      state?.status === 'UP',
      isIdle,
      this.isUp(chain),
      ...this.endpointErrors(id).map(Boolean),
    ].join();
    const schedule = this.schedules.get(id) ?? new ProbeSchedule();
    this.schedules.set(id, schedule);
    return schedule.isDue(situation, this.adapters.followed(id).isProbeOutdated());
  }

  private async probeAndLog(chain: ChainConfig): Promise<void> {
    const before = this.endpointErrors(chain.id);
    this.probing.add(chain.id);
    try {
      await this.probe(chain);
      for (const [index, error] of this.endpointErrors(chain.id).entries()) {
        if ((error === null) === !before[index]) continue;
        if (error === null) this.logger.log(`${chain.id}, endpoint ${index + 1}: works again`);
        else this.logger.warn(`${chain.id}, endpoint ${index + 1}: ${error}`);
      }
    } catch (error) {
      if (!this.shutdown.draining.aborted) this.report(error);
    } finally {
      this.probing.delete(chain.id);
    }
  }
}
