import { setTimeout as sleep } from 'node:timers/promises';
import { RequestStoppedError } from '../database-error';
import type { RequestScope } from './request-scope';

/** Most statements end sooner by themselves, which saves their connection. A cancel can also come too early, and miss. */
const CANCEL_EVERY_MS = 200;
/** How often a statement that nobody waits for is cancelled before its connection is closed. */
const MAX_LAST_CANCELS = 10;

/** Calls `stop` when `ms` have passed or the signal aborts, unless the function that this gives is called first. */
export function onTimeoutOrAbort(ms: number, signal: AbortSignal | undefined, stop: () => void): () => void {
  const timer = setTimeout(stop, ms);
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  };
}

/** Stops a request's use of one connection when its time is up, or its client has gone. */
export class RequestLimit {
  /** Set once the request may make no more statements. */
  error: RequestStoppedError | undefined;
  private running = 0;
  private cancelling: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private unwatch: (() => void) | undefined;

  /** Without `sendCancel`, as on the embedded database, a statement that has begun runs to its end. */
  constructor(
    private readonly request: RequestScope,
    private readonly timeoutMs: number,
    private readonly sendCancel: (() => Promise<void>) | undefined,
  ) {
    this.restart();
  }

  /** Gives the full time again, unless it is up already. */
  restart(): void {
    const { request, timeoutMs } = this;
    this.unwatch?.();
    this.unwatch = onTimeoutOrAbort(timeoutMs, request.signal, () => {
      this.error ??= new RequestStoppedError('timeout', request);
      this.timer ??= setInterval(() => this.cancelIfRunning(), CANCEL_EVERY_MS);
    });
  }

  /** Always waits for the server's answer, so a statement that beats its cancel counts as done. */
  async run<T>(statement: () => Promise<T>): Promise<T> {
    if (this.error) throw this.error;
    this.running++;
    try {
      return await statement();
    } finally {
      this.running--;
    }
  }

  /** Resolves when no statement runs and no cancel is on its way. Undefined if there was no need for a cancel. */
  end(): Promise<void> | undefined {
    this.unwatch?.();
    clearInterval(this.timer);
    return this.running > 0 && this.sendCancel ? this.cancelLeftover() : this.cancelling;
  }

  /** The watchdog may have given up on a statement, which would run on if its connection were only closed. */
  private async cancelLeftover(): Promise<void> {
    for (let cancels = 0; cancels < MAX_LAST_CANCELS && this.running > 0; cancels++) {
      this.cancelIfRunning();
      await sleep(CANCEL_EVERY_MS);
    }
    await this.cancelling;
  }

  private cancelIfRunning(): void {
    if (this.running > 0 && this.sendCancel)
      this.cancelling = Promise.all([this.cancelling, this.sendCancel()]).then(() => undefined);
  }
}
