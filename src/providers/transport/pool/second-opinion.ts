import { sleep, withChildAbort } from '../../../platform/jobs';
import type { Call } from '../../call';
import { InconsistentError, ProviderError, ProviderTimeoutError, PrunedError } from '../../provider-error';
import { WAITS_MS } from '../waits';
import type { Member, Node, Work } from './member';

/** Failures further apart than this are not one outage, so the later one gets its own grace. */
const SAME_OUTAGE_MS = 60_000;

/** An endpoint that cannot serve a `read` of whole blocks, or a `balance`, may still answer a `question`, as for a receipt. */
export type Purpose = 'read' | 'balance' | 'question';

/**
 * Asks one endpoint to check another's answer. After a failure, tries again for a few seconds, so that a hiccup skips
 * no check. During a longer outage only the first question waits that long.
 */
export class SecondOpinion<N extends Node> {
  private outage = { since: 0, last: 0 };
  private skipUntil: Record<Purpose, number> = { read: 0, balance: 0, question: 0 };

  constructor(readonly member: Member<N>) {}

  isWorthAsking(purpose: Purpose): boolean {
    return Math.max(this.skipUntil.question, this.skipUntil[purpose]) <= Date.now();
  }

  /** Call when the endpoint has passed a probe. */
  cameBack(): void {
    this.skipUntil = { read: 0, balance: 0, question: 0 };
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
      giveUpAt = Math.min(giveUpAt, since + WAITS_MS.grace);
      const waitMs = Math.max(WAITS_MS.retry, result.retryAfterMs ?? 0);
      const isLag = result instanceof InconsistentError;
      const isHopeless = result.kind === 'misconfigured' || (isLag && this.member.lagging);
      if (isHopeless || Date.now() + waitMs > giveUpAt) {
        if (!isLag)
          this.skipUntil[purpose] = Date.now() + WAITS_MS[isHang(result) ? 'skipHung' : 'skipFailed'];
        return result;
      }
      await sleep(waitMs, call.signal);
      call.signal.throwIfAborted();
    }
  }

  /** Work may rightly take long, as under a rate limit. The work is given up early if a ping hangs as well. */
  private whileResponsive<T>(call: Call, work: Work<N, T>): Promise<T | ProviderError> {
    return withChildAbort(call.signal, (controller) => {
      void this.abortOnHang(controller);
      const own = { timeoutMs: WAITS_MS.request, ...call, signal: controller.signal };
      return this.member.runPatiently(own, 'network', work);
    });
  }

  private async abortOnHang(controller: AbortController): Promise<void> {
    const { signal } = controller;
    for (let waitMs = WAITS_MS.pingAfter; ; waitMs = WAITS_MS.pingTimeout) {
      await sleep(waitMs, signal);
      if (signal.aborted) return;
      await this.member.node
        .head?.({ signal, priority: 'head', timeoutMs: WAITS_MS.pingTimeout })
        .catch((error: unknown) => {
          if (!isHang(error)) return;
          this.skipUntil.question = Date.now() + WAITS_MS.skipHung;
          controller.abort(error);
        });
    }
  }
}

function isHang(error: unknown): boolean {
  return (
    error instanceof ProviderTimeoutError ||
    (error instanceof ProviderError && (error.retryAfterMs ?? 0) > WAITS_MS.pingTimeout)
  );
}
