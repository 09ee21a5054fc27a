import { type Chain, isFollowed } from '../../../domain';
import type { Config } from '../../../platform/config';
import type { Lease } from '../../../platform/jobs';
import { type Call, ForkError, PausedError, type ProviderError } from '../../../providers';
import type { RunState } from '../store/run-state.repository';
import { TurnReport } from './after-turn';

const SHORT_WAIT_MS = 500;
const HALTED_WAIT_MS = 5000;
const LONGEST_DISABLED_WAIT_MS = 5 * 60_000;
/** In a rollout, an old replica may claim a run for a chain that only the new ones are configured with. */
const UNKNOWN_CHAIN_PATIENCE_MS = 10 * 60_000;

/**
 * One turn's lease, its budget, and what went wrong in it. A replica works on a run in turns, each bounded in time and
 * pages, so that long runs let others through.
 */
export class RunTurn {
  readonly report = new TurnReport();
  pages = 0;
  private readonly startedAt = performance.now();

  constructor(
    readonly run: RunState,
    readonly lease: Lease,
    readonly call: Call,
    readonly draining: AbortSignal,
    private readonly config: Config['runs'],
  ) {}

  /** The database's time. */
  get now(): number {
    return this.run.now + performance.now() - this.startedAt;
  }

  /** The share of the budget that is used up, by pages or by time. */
  get spent(): number {
    return this.spentAfter(0);
  }

  spentAfter(morePages: number): number {
    return Math.max(
      (this.pages + morePages) / this.config.turnPages,
      (performance.now() - this.startedAt) / this.config.turnMs,
    );
  }

  waitBriefly(chainId: string, reason: 'LEASE_BUSY' | 'PROVIDER_BUSY', ms = SHORT_WAIT_MS): void {
    this.report.waits.set(chainId, { reason, ms });
  }

  /** Says whether a chain can be read now, later, or not at all. For `later`, it notes how long to wait. */
  checkChain(chainId: string, chain: Chain | undefined): 'ready' | 'later' | 'unknown' {
    const justAdded = !chain && this.now - this.run.createdAt.getTime() < UNKNOWN_CHAIN_PATIENCE_MS;
    if (!chain && !justAdded) return 'unknown';
    if (chain && !chain.enabled) return this.waitWhileDisabled(chain);
    // Runs check their reads against the confirmed block's hash, which the follower has yet to look up after a resume.
    const lacksAnchor =
      chain && isFollowed(chain.config) && chain.config.traits.canFork && chain.confirmedHash === null;
    if (chain && chain.status !== 'HALTED' && !lacksAnchor) return 'ready';
    this.waitBriefly(chainId, 'PROVIDER_BUSY', chain?.status === 'HALTED' ? HALTED_WAIT_MS : SHORT_WAIT_MS);
    return 'later';
  }

  /**
   * Notes a failure that concerns the whole chain, whatever was being read: a wait, a throttle or a misconfiguration.
   * False for any other.
   */
  noteIfChainWide(chainId: string, error: ProviderError): boolean {
    // After a `ForkError` the run only waits, until the follower has moved the cursors to the new fork.
    if (error instanceof PausedError || error instanceof ForkError)
      this.waitBriefly(chainId, 'PROVIDER_BUSY', error.retryAfterMs);
    else if (error.kind === 'misconfigured')
      this.report.failures.push({ message: error.message, fatal: true });
    else if (error.kind === 'throttled') this.noteThrottle(chainId, error);
    else return false;
    return true;
  }

  failAsUnknown(chainId: string): void {
    this.report.failures.push({
      message: `Unsupported chain: ${chainId} is not configured.`,
      fatal: true,
    });
  }

  /** Looks ever more seldom, since the chain may be off for good. Disabling it has set `scannedAt`. */
  private waitWhileDisabled({ id, scannedAt }: Chain): 'later' {
    const waitMs = Math.min((this.now - scannedAt.getTime()) / 8, LONGEST_DISABLED_WAIT_MS);
    this.waitBriefly(id, 'PROVIDER_BUSY', Math.max(waitMs, SHORT_WAIT_MS));
    this.report.waitsBecause = `The chain ${id} is disabled. The run goes on when it is enabled.`;
    return 'later';
  }

  private noteThrottle(chainId: string, { message, retryAfterMs }: ProviderError): void {
    // If the provider names no wait, other runs pause for no longer than this run's shortest backoff.
    const pauseMs =
      retryAfterMs ?? Math.min(this.config.retry.baseDelayMs, this.config.retry.maxDelayMs) * 0.75;
    this.report.failures.push({ message, chainId, retryAfterMs, pauseMs });
  }
}
