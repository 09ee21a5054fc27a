import { pause, withChildAbort } from '../../../platform/jobs';
import type { Call } from '../../call';
import { InconsistentError, ProviderError, ProviderTimeoutError, PrunedError } from '../../provider-error';
import type { Member, Node, Work } from './member';

/** How long an endpoint that fails or lags is waited for. After that the others go on without it. */
const GRACE_MS = 3000;
const RETRY_MS = 250;
/** Failures further apart than this are not one outage, so the later one gets its own grace. */
const SAME_OUTAGE_MS = 60_000;
const PING_AFTER_MS = 1000;
const PING_TIMEOUT_MS = 2000;
/** For one request, unless the caller names its own. An endpoint may answer pings and hang on one method. */
const REQUEST_TIMEOUT_MS = 4000;
const SKIP_FOR_MS = { hung: 30_000, failed: 1000 };

/** An endpoint that cannot serve a `read` of whole blocks may still answer a `question`, as for a receipt. */
export type Purpose = 'read' | 'question';

/**
 * Asks one endpoint to check another's answer. After a failure it tries again for a few seconds, so that a hiccup skips
 * no check. During a longer outage only the first question waits that long.
 */
export class SecondOpinion<N extends Node> {
  private outage = { since: 0, last: 0 };
  private skipUntil: Record<Purpose, number> = { read: 0, question: 0 };

  constructor(readonly member: Member<N>) {}

  isWorthAsking(purpose: Purpose): boolean {
    return Math.max(this.skipUntil.question, this.skipUntil[purpose]) <= Date.now();
  }

  /** Call it when the endpoint has passed a probe. */
  cameBack(): void {
    this.skipUntil = { read: 0, question: 0 };
  }

  async ask<T>(purpose: Purpose, call: Call, work: Work<N, T>): Promise<T | ProviderError> {
    // Other work that succeeds meanwhile ends the outage, and must not prolong this wait.
    let giveUpAt = Infinity;
    for (;;) {
      const startedAt = Date.now();
      const result = await this.whileResponsive(call, work);
      if (!(result instanceof ProviderError)) {
        this.outage = { since: 0, last: 0 };
        return result;
      }
      if (result instanceof PrunedError) return result;

      const since = startedAt - this.outage.last > SAME_OUTAGE_MS ? startedAt : this.outage.since;
      this.outage = { since, last: Date.now() };
      giveUpAt = Math.min(giveUpAt, since + GRACE_MS);
      const waitMs = Math.max(RETRY_MS, result.retryAfterMs ?? 0);
      const isLag = result instanceof InconsistentError;
      const isHopeless = result.kind === 'misconfigured' || (isLag && this.member.lagging);
      if (isHopeless || Date.now() + waitMs > giveUpAt) {
        if (!isLag) this.skipUntil[purpose] = Date.now() + SKIP_FOR_MS[isHang(result) ? 'hung' : 'failed'];
        return result;
      }
      await pause(waitMs, call.signal);
      call.signal.throwIfAborted();
    }
  }

  /** Work may rightly take long, as under a rate limit. It is given up early if a ping hangs as well. */
  private whileResponsive<T>(call: Call, work: Work<N, T>): Promise<T | ProviderError> {
    return withChildAbort(call.signal, (controller) => {
      void this.abortOnHang(controller);
      const own = { timeoutMs: REQUEST_TIMEOUT_MS, ...call, signal: controller.signal };
      return this.member.runPatiently(own, 'network', work);
    });
  }

  private async abortOnHang(controller: AbortController): Promise<void> {
    const { signal } = controller;
    for (let waitMs = PING_AFTER_MS; ; waitMs = PING_TIMEOUT_MS) {
      await pause(waitMs, signal);
      if (signal.aborted) return;
      await this.member.node
        .head?.({ signal, priority: 'head', timeoutMs: PING_TIMEOUT_MS })
        .catch((error: unknown) => {
          if (!isHang(error)) return;
          this.skipUntil.question = Date.now() + SKIP_FOR_MS.hung;
          controller.abort(error);
        });
    }
  }
}

function isHang(error: unknown): boolean {
  return (
    error instanceof ProviderTimeoutError ||
    (error instanceof ProviderError && (error.retryAfterMs ?? 0) > PING_TIMEOUT_MS)
  );
}
