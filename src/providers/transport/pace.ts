import type { Call } from '../call';
import { DownForAWhileError, PausedError, type ProviderError } from '../provider-error';
import { CostlyLimit } from './costly-limit';
import { RateLimiter } from './rate-limiter';

/** The least that a first throttle assumes to have passed, since a first burst is refused early. Free plans allow about this. */
const FIRST_GUESS_PER_SECOND = 25;
const LOWEST_PER_SECOND = 2;
/** A throttle this soon after the last shows that the rate is still far too high. */
const SOON_MS = 3000;
/** A throttled rate counts as near the limit if it is at most this many times what has just passed. */
const NEAR_FACTOR = 1.5;
/** Slowly where the limit is known to be near, since each throttle costs a pause. */
const DOUBLES_AFTER_MS = { guessed: 10_000, near: 40_000 };
const FORGOTTEN_AFTER_MS = 30_000;

interface Rate {
  perSecond: number;
  isNearLimit: boolean;
}

/**
 * The rate that one endpoint takes, learned from its throttles. Until the first, no call waits. A throttle lowers the
 * rate. The rate then rises slowly while it is near the limit that was met, and ever faster until there is none.
 * It never rises above a limit that has cost a suspension.
 */
export class Pace {
  /** A margin would be wasted here: the rate rises until it is throttled anyway. */
  private readonly limiter = new RateLimiter(FIRST_GUESS_PER_SECOND, 'tight');
  private readonly costlyLimit = new CostlyLimit();
  private lowered: Rate & { at: number } = { perSecond: Infinity, isNearLimit: false, at: -Infinity };
  /** The end of the wait that the endpoint has asked for. */
  private resumeAt = -Infinity;
  private passedAt = -Infinity;
  private passes = { second: 0, calls: 0, callsBefore: 0 };
  private throttlesInARow = 0;

  /** The most calls that a batch may have now. */
  get maxCost(): number {
    return this.currentLimiter()?.maxCost ?? Infinity;
  }

  get msSincePass(): number {
    return performance.now() - this.passedAt;
  }

  /** Waits for a request's turn. Throws if that comes during a wait that the endpoint has asked for. */
  async admit(cost: number, call: Call): Promise<void> {
    this.assertNotPaused();
    await this.currentLimiter()?.admit(cost, call);
    this.assertNotPaused();
  }

  passed(cost: number, sentAt: number): void {
    this.costlyLimit.passed(cost, sentAt);
    this.passedAt = performance.now();
    this.throttlesInARow = 0;
    this.currentPasses().calls += cost;
  }

  throttled(error: ProviderError, cost: number, sentAt: number): void {
    const { retryAfterMs } = error;
    const now = performance.now();
    const before = this.perSecond();
    if (!(error instanceof DownForAWhileError)) this.costlyLimit.throttled(cost, sentAt, retryAfterMs);
    if (retryAfterMs !== undefined) this.resumeAt = Math.max(this.resumeAt, now + retryAfterMs);
    // A lone throttle that names no wait may be chance, or about that request's size.
    if (++this.throttlesInARow < 2 && retryAfterMs === undefined) return;
    // The requests of one burst are refused together, and count once.
    const sinceLowered = now - this.lowered.at;
    if (sinceLowered < 1000) return;

    const { perSecond, isNearLimit } = this.lowerRate(before, sinceLowered);
    this.lowered = { perSecond: Math.max(LOWEST_PER_SECOND, perSecond), isNearLimit, at: now };
  }

  private lowerRate(before: number, sinceLoweredMs: number): Rate {
    const { calls, callsBefore } = this.currentPasses();
    const passed = Math.max(calls, callsBefore, FIRST_GUESS_PER_SECOND);
    const tooHigh = Math.min(before, passed);
    // If nothing passes at all, as when a plan is used up, a lower rate would only delay the recovery.
    if (this.passedAt < this.lowered.at) return { perSecond: tooHigh, isNearLimit: false };
    if (sinceLoweredMs < SOON_MS) return { perSecond: tooHigh * 0.5, isNearLimit: false };
    // A rate that rose slowly has only just passed the limit. A burst overstates it.
    const isNearLimit = before <= passed * NEAR_FACTOR;
    return { perSecond: isNearLimit ? before * 0.9 : tooHigh * 0.75, isNearLimit };
  }

  private perSecond(): number {
    const calmMs = Math.max(0, performance.now() - Math.max(this.lowered.at, this.resumeAt));
    if (calmMs >= FORGOTTEN_AFTER_MS) return Infinity;
    const { perSecond, isNearLimit } = this.lowered;
    return perSecond * 2 ** ((calmMs / DOUBLES_AFTER_MS[isNearLimit ? 'near' : 'guessed']) ** 2);
  }

  private currentLimiter(): RateLimiter | null {
    const perSecond = Math.min(this.perSecond(), this.costlyLimit.perSecond);
    if (perSecond === Infinity) return null;
    this.limiter.callsPerSecond = perSecond;
    return this.limiter;
  }

  private currentPasses(): { calls: number; callsBefore: number } {
    const second = Math.floor(performance.now() / 1000);
    const { second: last, calls } = this.passes;
    if (second !== last) this.passes = { second, calls: 0, callsBefore: second === last + 1 ? calls : 0 };
    return this.passes;
  }

  private assertNotPaused(): void {
    const leftMs = this.resumeAt - performance.now();
    if (leftMs > 0) throw new PausedError(Math.ceil(leftMs));
  }
}
