import { Injectable, Logger } from '@nestjs/common';
import { type Chain, ChainsService } from '../chains';
import { Database } from '../../platform/database';
import { type Lease, Leases, pause, withChildAbort } from '../../platform/jobs';
import { InconsistentError, NetworkResetError, ProviderError, Providers, type Tip } from '../../providers';
import { Ingestion, StaleReadError } from '../ledger';
import { ChainPoll } from './chain-poll';
import { CursorsRepository } from './cursors.repository';
import { FollowerStore } from './follower-store';

/** Chains change hands this often, which spreads them over replicas that joined later. */
const TERM_MS = 60_000;
/** Answers that contradict each other are everyday behind a load balancer. This many polls in a row are not. */
const FAILURES_BEFORE_DOWN = 3;
const LONGEST_RETRY_MS = 5000;

/** Polls one chain for as long as this replica holds its lease. */
@Injectable()
export class Follower {
  private readonly logger = new Logger(Follower.name);

  constructor(
    private readonly db: Database,
    private readonly leases: Leases,
    private readonly chains: ChainsService,
    private readonly cursors: CursorsRepository,
    private readonly store: FollowerStore,
    private readonly providers: Providers,
    private readonly ingestion: Ingestion,
  ) {}

  /** Gives how long the chain should rest before a replica takes it again. */
  async follow(chainId: string, lease: Lease, signal: AbortSignal, draining: AbortSignal): Promise<number> {
    const termEnd = Date.now() + TERM_MS;
    let failures = 0;
    while (!draining.aborted && Date.now() < termEnd) {
      const startedAt = Date.now();
      const chain = await this.chains.find(this.db, chainId);
      if (!chain?.enabled || chain.status === 'HALTED') break;

      // The child signal ends the read that is fetching ahead when the poll does.
      const outcome = await withChildAbort(signal, (poll) =>
        this.poll(chain, lease, poll.signal, draining, failures),
      );
      if (outcome === 'again') continue;
      failures = outcome === 'done' ? 0 : failures + 1;
      const { pollIntervalMs } = chain.config;
      if (outcome !== 'done' && (failures >= FAILURES_BEFORE_DOWN || outcome.kind !== 'retryable')) {
        // Another replica may have better luck.
        return Math.min(
          Math.max(outcome.retryAfterMs ?? 0, pollIntervalMs * 4),
          Math.max(LONGEST_RETRY_MS, pollIntervalMs),
        );
      }
      await pause(startedAt + pollIntervalMs - Date.now(), draining);
    }
    return 0;
  }

  private async poll(
    chain: Chain,
    lease: Lease,
    signal: AbortSignal,
    draining: AbortSignal,
    failures: number,
  ): Promise<'done' | 'again' | ProviderError> {
    const reader = this.providers.of(chain.id).ranges;
    if (!reader) throw new Error(`${chain.id} cannot be followed.`);
    const call = { signal, urgent: true };
    let tip: Tip | undefined;
    let failure: ProviderError | undefined;
    try {
      tip = await reader.tip(chain.scannedHeight, call);
      if (
        (await new ChainPoll(
          { lease, chain, tip },
          reader,
          this.store,
          this.ingestion,
          call,
          draining,
        ).run()) === 'again'
      )
        return 'again';
    } catch (error) {
      if (error instanceof NetworkResetError) await this.store.halt(lease, chain, error.message);
      if (error instanceof NetworkResetError || error instanceof StaleReadError) return 'again';
      if (!(error instanceof ProviderError)) throw error;
      failure = error;
    }

    const down =
      failure !== undefined &&
      (!(failure instanceof InconsistentError) || failures + 1 >= FAILURES_BEFORE_DOWN);
    if (down && chain.status !== 'DOWN')
      this.logger.warn(`${chain.id} cannot be followed. ${failure?.message ?? ''}`);
    const result = { head: tip?.head ?? null, error: failure?.message ?? null, down };
    await this.leases.commit(lease, (tx) =>
      this.cursors.recordPoll(tx, chain.id, result, chain.config.stallAfterMs),
    );
    return failure ?? 'done';
  }
}
