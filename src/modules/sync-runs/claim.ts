import type { Chain } from '../chains';
import { type Config, isFollowed } from '../../platform/config';
import type { Lease } from '../../platform/jobs';
import { type BlockRef, type Call, ForkError, HeldOffError, type ProviderError } from '../../providers';
import type { RunState } from './claims.repository';
import { ClaimReport } from './conclusion';

const SHORT_WAIT_MS = 500;
const HALTED_WAIT_MS = 5000;
/** In a rollout, an old replica may claim a run for a chain that only the new ones are configured with. */
const UNKNOWN_CHAIN_PATIENCE_MS = 10 * 60_000;

/** One turn of one run on this replica: its lease, its budget, and what has to be told when it ends. */
export class Claim {
  readonly report = new ClaimReport();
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
    return Math.max(
      this.pages / this.config.claimPages,
      (performance.now() - this.startedAt) / this.config.claimMs,
    );
  }

  waitBriefly(chainId: string, reason: 'LEASE_BUSY' | 'PROVIDER_BUSY', ms = SHORT_WAIT_MS): void {
    this.report.waits.set(chainId, { reason, ms });
  }

  /** Whether a chain can be read now, later, or not at all. It notes the wait. */
  readiness(chainId: string, chain: Chain | undefined): 'ready' | 'later' | 'unsupported' {
    const justAdded = !chain && this.now - this.run.createdAt.getTime() < UNKNOWN_CHAIN_PATIENCE_MS;
    if (!justAdded && !chain?.enabled) return 'unsupported';
    // After a resume, the follower has to find its footing before a run can anchor to it.
    const unanchored =
      chain &&
      isFollowed(chain.config) &&
      chain.config.provider !== 'stellar' &&
      chain.confirmedHash === null;
    if (chain && chain.status !== 'HALTED' && !unanchored) return 'ready';
    this.waitBriefly(chainId, 'PROVIDER_BUSY', chain?.status === 'HALTED' ? HALTED_WAIT_MS : SHORT_WAIT_MS);
    return 'later';
  }

  /**
   * Notes a failure that concerns the whole chain, whatever was being read: a wait, a throttle or a misconfiguration.
   * False for any other.
   */
  noteChainWide(chainId: string, error: ProviderError): boolean {
    // A fork is the follower's to sort out.
    if (error instanceof HeldOffError || error instanceof ForkError)
      this.waitBriefly(chainId, 'PROVIDER_BUSY', error.retryAfterMs);
    else if (error.kind === 'misconfigured')
      this.report.failures.push({ message: error.message, fatal: true });
    else if (error.kind === 'throttled') this.noteThrottle(chainId, error);
    else return false;
    return true;
  }

  private noteThrottle(chainId: string, { message, retryAfterMs }: ProviderError): void {
    // Without a word from the provider, others hold off for no longer than this run will.
    const holdMs =
      retryAfterMs ?? Math.min(this.config.retry.baseDelayMs, this.config.retry.maxDelayMs) * 0.75;
    this.report.failures.push({ message, chainId, retryAfterMs, holdMs });
  }
}

export function unsupportedChainMessage(chainId: string): string {
  return `Unsupported chain: ${chainId} is unknown or disabled.`;
}

/** Runs read only up to the confirmed cursor, and only from a node that holds that very block. */
export function confirmedAnchor({ confirmedHeight, confirmedHash }: Chain): BlockRef | null {
  return confirmedHeight === null || confirmedHash === null
    ? null
    : { height: confirmedHeight, hash: confirmedHash };
}
