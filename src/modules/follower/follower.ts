import { Injectable, Logger } from '@nestjs/common';
import { type Chain, isReadable } from '../../domain';
import { Database } from '../../platform/database';
import { type Lease, sleep, withChildAbort } from '../../platform/jobs';
import {
  Adapters,
  type FollowedAdapter,
  InconsistentError,
  NetworkResetError,
  ProviderError,
  type Tip,
} from '../../providers';
import { AddressFilters } from '../accounts';
import { ChainsService } from '../chains';
import { Ledger, StaleReadError, Verifier } from '../ledger';
import { ChainPoll, type PollOutcome, type Readers } from './chain-poll';
import { DeepRewinds } from './commits/deep-rewinds';
import { DecodedBlocks } from './decoded-blocks';
import { FollowerCommits } from './commits/follower-commits';
import { HeadLane } from './head-lane';
import { changesStatus, FAR_BEHIND_BLOCKS, type Poll } from './poll';
import { PollReader } from './poll-reader';
import { ResumeCheck } from './resume-check';
import { ChainTiming } from './timing/chain-timing';

/** A replica gives a chain up after this long, which spreads chains over replicas that joined later. */
const TERM_MS = 5 * 60_000;

/** Behind a load balancer, answers often contradict each other for a moment. The chain is down only if that goes on. */
const FAILURES_BEFORE_DOWN = 3;
const MAX_RETRY_MS = 5000;

/** Polls one chain for as long as this replica has its lease. */
@Injectable()
export class Follower {
  private readonly logger = new Logger(Follower.name);
  private readonly timings = new Map<string, ChainTiming>();

  constructor(
    private readonly db: Database,
    private readonly chains: ChainsService,
    private readonly commits: FollowerCommits,
    private readonly rewinds: DeepRewinds,
    private readonly resumes: ResumeCheck,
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
    let settledRevision: number | undefined;
    // Starts reading the chain's addresses, so that they are at hand when the first block is final.
    await this.filters.newFilterIfReady(chainId);
    while (!draining.aborted) {
      const chain = await this.chains.find(this.db, chainId);
      if (!chain || !isReadable(chain)) break;
      const isSettled = chain.revision === settledRevision;
      if (!isSettled && (await this.rewinds.advance(chain))) continue;
      const resumedFrom = isSettled ? undefined : await this.resumes.waitingFrom(chain);
      if (resumedFrom === undefined) settledRevision = chain.revision;
      if (isFirstPoll) await this.decoded.forgetConfirmed(chain);
      isFirstPoll = false;

      // When the poll ends, the child signal cancels the page that was being fetched ahead.
      const outcome = await withChildAbort(signal, (child) =>
        this.poll({ lease, chain }, child.signal, draining, failures, resumedFrom),
      ).catch(againIfStale);
      if (outcome === 'again') continue;
      failures = outcome === 'done' ? 0 : failures + 1;
      const { pollIntervalMs } = chain.config;
      // Give the chain up: another replica may reach the provider.
      if (outcome !== 'done' && (failures >= FAILURES_BEFORE_DOWN || outcome.kind !== 'retryable'))
        return restAfter(outcome, pollIntervalMs);
      // The next replica polls at once, so ending here and not after the wait delays no block.
      if (Date.now() >= termEnd) break;
      await sleep(this.timingOf(chain).pace.nextPollAt - performance.now(), draining);
    }
    return 0;
  }

  private async poll(
    reading: Pick<Poll, 'lease' | 'chain'>,
    signal: AbortSignal,
    draining: AbortSignal,
    failuresBefore: number,
    resumedFrom: number | undefined,
  ): Promise<PollOutcome | ProviderError> {
    const { chain } = reading;
    const adapter = this.adapters.followed(chain.id);
    const timing = this.timingOf(chain);
    const startedAt = performance.now();
    let tip: Tip | undefined;
    try {
      if (resumedFrom !== undefined) {
        await this.resumes.run(reading, resumedFrom, { signal, priority: 'head' });
        return 'again';
      }
      tip = await timing.tip(() => adapter.ranges.tip(chain.scannedHeight, { signal, priority: 'head' }));
      const poll = {
        ...reading,
        tip,
        newestHead: tip.head,
        storedHead: chain.headHeight,
        isFarBehind: !timing.keptUp && tip.head - (chain.scannedHeight ?? Infinity) > FAR_BEHIND_BLOCKS,
        isScanning: false,
        timing,
        decoded: this.decoded.of(chain),
        newFilter: () => this.filters.newFilterIfReady(chain.id),
      };
      timing.keptUp = true;
      const outcome = await this.runLanes(poll, adapter, signal, draining);
      if (outcome === 'done' && changesStatus(poll, performance.now() - startedAt))
        await this.commits.recordPoll(reading, { head: poll.newestHead, error: null, isDown: false });
      return outcome;
    } catch (error) {
      timing.keptUp = false;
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

  private async runLanes(
    poll: Poll,
    adapter: FollowedAdapter,
    signal: AbortSignal,
    draining: AbortSignal,
  ): Promise<PollOutcome> {
    const { commits, ledger, verifier } = this;
    const readerAt = (priority: keyof Readers): PollReader =>
      new PollReader(poll, adapter, commits, ledger, verifier, { signal, priority });
    const readers = { head: readerAt('head'), confirming: readerAt('confirming') };
    const chainPoll = new ChainPoll(poll, readers, commits, ledger, draining);
    // Only a chain that can fork has a scanned hash. On the others no transfer is ever SEEN.
    if (poll.chain.scannedHash === null) return chainPoll.run();

    const [polled, ahead] = await withChildAbort(draining, (ended) =>
      Promise.allSettled([
        chainPoll.run().finally(() => ended.abort()),
        new HeadLane(poll, readers.head, commits).run(ended.signal),
      ]),
    );
    if (polled.status === 'rejected') throw polled.reason;
    if (ahead.status === 'rejected') throw ahead.reason;
    return polled.value;
  }

  private timingOf({ id, config }: Chain): ChainTiming {
    const timing = this.timings.get(id) ?? new ChainTiming(config.pollIntervalMs);
    this.timings.set(id, timing);
    return timing;
  }
}

function againIfStale(error: unknown): PollOutcome {
  if (error instanceof StaleReadError) return 'again';
  throw error;
}

function restAfter({ retryAfterMs = 0 }: ProviderError, pollIntervalMs: number): number {
  return Math.min(Math.max(retryAfterMs, pollIntervalMs * 4), Math.max(MAX_RETRY_MS, pollIntervalMs));
}
