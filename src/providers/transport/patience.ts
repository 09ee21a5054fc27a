import { sleep } from '../../platform/jobs';
import type { Call } from '../call';
import type { ProviderError } from '../provider-error';
import type { Pace } from './pace';
import { WAITS_MS } from './waits';

const MAX_WAITS = 5;
/** For an endpoint that has just answered: long enough to outlast a limit per minute, and keep the work in progress. */
const LONG_WAIT_MS = 65_000;
const SHORT_WAIT_MS = 5000;
const JUST_ANSWERED_MS = 10_000;
/** A timer may fire a little early, and the request would then meet the pause again. */
const MARGIN_MS = 5;

/** Returns when the request that failed may be sent again, or throws its error. */
export type Wait = (error: ProviderError) => Promise<void>;

/** Decides whether a throttled request waits for its endpoint. A request waits where no other endpoint can take the work. */
export class Patience {
  private static readonly unwaited = new WeakMap<ProviderError, Patience>();
  private lastResorts = 0;

  constructor(
    private readonly pace: Pace,
    private readonly isOnlyEndpoint: boolean,
  ) {}

  /** The endpoint's patience, if this error is a throttle that was thrown at once, so that another endpoint could take the work. */
  static ofUnwaitedThrottle(error: ProviderError): Patience | undefined {
    return Patience.unwaited.get(error);
  }

  /** While `work` runs, the endpoint's throttles are waited out. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    this.lastResorts++;
    try {
      return await work();
    } finally {
      this.lastResorts--;
    }
  }

  /** The waits of one request, bounded in number and in their sum. */
  begin({ signal, timeoutMs = Infinity }: Call): Wait {
    let waits = 0;
    let leftMs = Math.min(timeoutMs, this.pace.msSincePass < JUST_ANSWERED_MS ? LONG_WAIT_MS : SHORT_WAIT_MS);
    return async (error) => {
      if (error.kind !== 'throttled') throw error;
      const waitMs = error.retryAfterMs ?? WAITS_MS.firstThrottle * 2 ** waits;
      leftMs -= waitMs;
      if (++waits > MAX_WAITS || leftMs < 0) throw error;
      if (!this.isOnlyEndpoint && this.lastResorts === 0) {
        Patience.unwaited.set(error, this);
        throw error;
      }
      await sleep(waitMs + MARGIN_MS, signal);
      signal.throwIfAborted();
    };
  }
}
