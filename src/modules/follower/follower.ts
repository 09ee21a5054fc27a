import { Injectable, Logger } from '@nestjs/common';
import { isReadable } from '../../domain';
import { Database } from '../../platform/database';
import { type Lease, pause, withChildAbort } from '../../platform/jobs';
import {
  Adapters,
  type Call,
  InconsistentError,
  NetworkResetError,
  ProviderError,
  type Tip,
} from '../../providers';
import { AddressFilters } from '../accounts';
import { ChainsService } from '../chains';
import { Ledger, type Reading, StaleReadError, Verifier } from '../ledger';
import { ChainPoll, type PollOutcome } from './chain-poll';
import { DecodedBlocks } from './decoded-blocks';
import { FollowerCommits } from './follower-commits';
import { PollReader } from './poll-reader';

/** A replica gives a chain up after this long, which spreads chains over replicas that joined later. */
const TERM_MS = 60_000;
/** Behind a load balancer, answers often contradict each other for a moment. The chain is down only if that goes on. */
const FAILURES_BEFORE_DOWN = 3;
const LONGEST_RETRY_MS = 5000;

/** Polls one chain for as long as this replica holds its lease. */
@Injectable()
export class Follower {
  private readonly logger = new Logger(Follower.name);

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly commits: FollowerCommits,
    private readonly adapters: Adapters,
    private readonly ledger: Ledger,
    private readonly verifier: Verifier,
    private readonly filters: AddressFilters,
    private readonly decoded: DecodedBlocks,
  ) {}

  /** Gives how long the chain should rest before a replica takes it again, in milliseconds. */
  async follow(chainId: string, lease: Lease, signal: AbortSignal, draining: AbortSignal): Promise<number> {
    const termEnd = Date.now() + TERM_MS;
    let failures = 0;
    let isFirstPoll = true;
    // Starts reading the chain's addresses, so that they are at hand when the first block is final.
    await this.filters.sieveIfReady(chainId);
    while (!draining.aborted && Date.now() < termEnd) {
      const startedAt = Date.now();
      const chain = await this.chains.find(this.db, chainId);
      if (!chain || !isReadable(chain)) break;
      if (isFirstPoll) await this.decoded.forgetConfirmed(chain);
      isFirstPoll = false;

      // When the poll ends, the child signal cancels the page that was being fetched ahead.
      const outcome = await withChildAbort(signal, (child) =>
        this.poll({ lease, chain }, { signal: child.signal, urgent: true }, draining, failures),
      ).catch(againIfStale);
      if (outcome === 'again') continue;
      failures = outcome === 'done' ? 0 : failures + 1;
      const { pollIntervalMs } = chain.config;
      // Give the chain up: another replica may reach the provider.
      if (outcome !== 'done' && (failures >= FAILURES_BEFORE_DOWN || outcome.kind !== 'retryable'))
        return restAfter(outcome, pollIntervalMs);
      await pause(startedAt + pollIntervalMs - Date.now(), draining);
    }
    return 0;
  }

  private async poll(
    reading: Reading,
    call: Call,
    draining: AbortSignal,
    failuresBefore: number,
  ): Promise<PollOutcome | ProviderError> {
    const { chain } = reading;
    const reader = this.adapters.of(chain.id).ranges;
    if (!reader) throw new Error(`The adapter of ${chain.id} cannot read blocks.`);
    let tip: Tip | undefined;
    try {
      tip = await reader.tip(chain.scannedHeight, call);
      const poll = {
        ...reading,
        tip,
        decoded: this.decoded.of(chain),
        sieve: () => this.filters.sieveIfReady(chain.id),
      };
      const reads = new PollReader(poll, reader, this.commits, this.ledger, this.verifier, call);
      const outcome = await new ChainPoll(poll, reads, this.commits, this.ledger, draining).run();
      if (outcome === 'done')
        await this.commits.recordPoll(reading, { head: tip.head, error: null, isDown: false });
      return outcome;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      if (error instanceof NetworkResetError) {
        await this.commits.halt(reading, error.message);
        return 'again';
      }
      const isDown = !(error instanceof InconsistentError) || failuresBefore + 1 >= FAILURES_BEFORE_DOWN;
      if (isDown && chain.status !== 'DOWN')
        this.logger.warn(`${chain.id} cannot be followed. ${error.message}`);
      await this.commits.recordPoll(reading, { head: tip?.head ?? null, error: error.message, isDown });
      return error;
    }
  }
}

function againIfStale(error: unknown): PollOutcome {
  if (error instanceof StaleReadError) return 'again';
  throw error;
}

function restAfter({ retryAfterMs = 0 }: ProviderError, pollIntervalMs: number): number {
  return Math.min(Math.max(retryAfterMs, pollIntervalMs * 4), Math.max(LONGEST_RETRY_MS, pollIntervalMs));
}
