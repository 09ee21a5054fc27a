import type { Call } from '../adapter';
import { HeldOffError, type ProviderError } from '../provider-error';
import { RateLimiter } from './rate-limiter';

/** What little has passed before a first burst is refused says nothing about the limit. Free plans allow about this. */
const FIRST_GUESS_PER_SECOND = 25;
const LOWEST_PER_SECOND = 2;
/** A throttle this soon after the last shows that the rate is still far too high. */
const SOON_MS = 3000;
const DOUBLES_AFTER_MS = 10_000;
const FORGOTTEN_AFTER_MS = 30_000;

/**
 * The rate that one endpoint takes, learned from its throttles. Until the first, no call waits. A throttle lowers the
 * rate. It then rises slowly while it is near the limit that was met, and ever faster until there is none.
 */
export class Pace {
  private readonly limiter = new RateLimiter(FIRST_GUESS_PER_SECOND);
  private lowered = { perSecond: Infinity, at: -Infinity };
  /** The end of the wait that the endpoint has asked for. */
  private resumeAt = -Infinity;
  private passedAt = -Infinity;
  private passes = { second: 0, calls: 0, callsBefore: 0 };
  private throttlesInARow = 0;

  /** The most calls that a batch may hold now. */
  get maxCost(): number {
    return this.currentLimiter()?.maxCost ?? Infinity;
  }

  get msSincePass(): number {
    return performance.now() - this.passedAt;
  }

  /** Waits for a request's turn. Throws if that comes during a wait that the endpoint has asked for. */
  async admit(cost: number, call: Call): Promise<void> {
    this.assertNotHeld();
    await this.currentLimiter()?.admit(cost, call);
    this.assertNotHeld();
  }

  passed(cost: number): void {
    this.passedAt = performance.now();
    this.throttlesInARow = 0;
    this.currentPasses().calls += cost;
  }

  throttled({ retryAfterMs }: ProviderError): void {
    const now = performance.now();
    const before = this.perSecond();
    if (retryAfterMs !== undefined) this.resumeAt = Math.max(this.resumeAt, now + retryAfterMs);
    // A lone throttle that names no wait may be chance, or about that request's size.
    if (++this.throttlesInARow < 2 && retryAfterMs === undefined) return;
    // The requests of one burst are refused together, and count once.
    const sinceLowered = now - this.lowered.at;
    if (sinceLowered < 1000) return;

    const { calls, callsBefore } = this.currentPasses();
    const tooHigh = Math.min(before, Math.max(calls, callsBefore, FIRST_GUESS_PER_SECOND));
    // If nothing passes at all, as when a plan is used up, a lower rate would only delay the recovery.
    const isShut = this.passedAt < this.lowered.at;
    const factor = isShut ? 1 : sinceLowered < SOON_MS ? 0.5 : 0.75;
    this.lowered = { perSecond: Math.max(LOWEST_PER_SECOND, tooHigh * factor), at: now };
  }

  private perSecond(): number {
    const calmMs = Math.max(0, performance.now() - Math.max(this.lowered.at, this.resumeAt));
    if (calmMs >= FORGOTTEN_AFTER_MS) return Infinity;
    return this.lowered.perSecond * 2 ** ((calmMs / DOUBLES_AFTER_MS) ** 2);
  }

  private currentLimiter(): RateLimiter | null {
    const perSecond = this.perSecond();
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

  private assertNotHeld(): void {
    const leftMs = this.resumeAt - performance.now();
    if (leftMs > 0) throw new HeldOffError(Math.ceil(leftMs));
  }
}
