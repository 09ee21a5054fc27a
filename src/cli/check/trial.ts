import { Counter } from 'prom-client';
import type { AssetConfig, ChainConfig } from '../../domain';
import type { Config } from '../../platform/config';
import { withChildAbort, within } from '../../platform/jobs';
import {
  Adapters,
  type Call,
  type ChainFamilies,
  ConfiguredChains,
  type FailureKind,
  MisconfiguredError,
  orProviderError,
  ProviderError,
} from '../../providers';

const LONGEST_STEP_MS = 45_000;

/** A `FAILED` step keeps the service from reading the endpoint. After a `warning`, only a part of it does not work. */
type Level = 'ok' | 'warning' | 'FAILED';

/** A `misconfigured` error needs no advice, since its message says what to change. */
const ADVICE: Partial<Record<FailureKind, string>> = {
  retryable: 'Check the URL, and that the node is up and in sync.',
  throttled: 'Take a larger plan, or set rateLimit to what yours allows.',
  bad_data: 'Check that the URL leads to a node of this kind of chain.',
};

/** Steps that are tried on one endpoint. Each prints its line as it ends. */
export class Trial {
  hasFailed = false;
  isOnOtherNetwork = false;
  private readonly opened: Adapters[] = [];
  private readonly calls = new Counter({
    name: 'calls',
    help: 'Calls to the endpoint.',
    labelNames: ['chain', 'endpoint', 'method', 'result'] as const,
    registers: [],
  });

  constructor(
    readonly chain: ChainConfig,
    private readonly config: Config,
    private readonly families: ChainFamilies,
  ) {}

  get isOnPresetNetwork(): boolean {
    return Object.values(this.families.of(this.chain).presets).some(
      ({ network }) => network === this.chain.network,
    );
  }

  /** Adapters that have learned nothing yet, for this chain with these assets alone. */
  open(assets: AssetConfig[]): Adapters {
    const chains = new ConfiguredChains([[this.chain.id, { ...this.chain, assets }]]);
    const adapters = new Adapters(this.config, this.calls, chains, this.families);
    this.opened.push(adapters);
    return adapters;
  }

  say(level: Level, topic: string, text: string): void {
    this.hasFailed ||= level === 'FAILED';
    console.log(`  ${level.padEnd(8)} ${topic.padEnd(12)} ${text}`);
  }

  /** Undefined if the provider failed, and the failure is then printed at that level. */
  async attempt<T>(topic: string, level: Level, work: (call: Call) => Promise<T>): Promise<T | undefined> {
    const result = await this.quietly(work);
    if (!(result instanceof ProviderError)) return result;
    this.isOnOtherNetwork ||= result instanceof MisconfiguredError && result.reason === 'wrong_network';
    this.say(level, topic, [result.message, ADVICE[result.kind] ?? []].flat().join(' '));
    return undefined;
  }

  quietly<T>(work: (call: Call) => Promise<T>): Promise<T | ProviderError> {
    return withChildAbort(new AbortController().signal, async ({ signal }) => {
      const ended = await within(
        LONGEST_STEP_MS,
        orProviderError(work({ signal })).then((result) => ({ result })),
      );
      return ended
        ? ended.result
        : new ProviderError('retryable', `Provider took more than ${LONGEST_STEP_MS / 1000} s.`);
    });
  }

  async countCalls(result?: FailureKind): Promise<number> {
    const { values } = await this.calls.get();
    return values.reduce(
      (sum, { labels, value }) => sum + (labels.result === (result ?? labels.result) ? value : 0),
      0,
    );
  }

  async close(): Promise<void> {
    await Promise.all(this.opened.map((adapters) => adapters.onApplicationShutdown()));
  }
}
