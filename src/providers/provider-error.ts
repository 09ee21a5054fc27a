import type { Type } from '@nestjs/common';
import type { z } from 'zod';

export type FailureKind = 'retryable' | 'throttled' | 'bad_data' | 'misconfigured';

/** The message is always our own. A provider's words may repeat a URL or a key, so they are never passed on. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** No call was made, because every endpoint has asked us to wait. */
export class PausedError extends ProviderError {
  constructor(override readonly retryAfterMs: number) {
    super('throttled', 'Provider asked us to wait.', retryAfterMs);
  }
}

/** The provider is down, and has named a wait. That says nothing about the rate that it takes. */
export class DownForAWhileError extends ProviderError {
  constructor(message: string, retryAfterMs: number) {
    super('throttled', message, retryAfterMs);
  }
}

export class ProviderTimeoutError extends ProviderError {
  constructor(timeoutMs: number) {
    super('retryable', `Provider did not answer within ${timeoutMs} ms.`);
  }
}

/** The provider answered with an error. A smaller request may succeed. */
export class RefusalError extends ProviderError {
  readonly #words: string;

  constructor(
    message: string,
    readonly rpcCode?: number,
    words = '',
  ) {
    super('retryable', message);
    this.#words = words;
  }

  /** Matches the provider's own text, which stays private so that no logger can print it. */
  says(pattern: RegExp): RegExpExecArray | null {
    return pattern.exec(this.#words);
  }
}

type Misconfiguration = 'wrong_network' | 'unfit' | 'rejected' | 'redirected';

export class MisconfiguredError extends ProviderError {
  constructor(
    readonly reason: Misconfiguration,
    message: string,
  ) {
    super('misconfigured', message);
  }
}

/** Answers that contradict each other, as from a node that lags or a chain that moved during the read. */
export class InconsistentError extends ProviderError {
  constructor(message: string) {
    super('retryable', message);
  }
}

export class BehindError extends InconsistentError {
  constructor(head: number, scannedHeight: number) {
    super(`Provider is behind: its head is ${head}, and we have read up to ${scannedHeight}.`);
  }
}

/** The node's chain lacks the block that the request was anchored to. */
export class ForkError extends InconsistentError {
  constructor(height: number) {
    super(`Provider is on another fork at block ${height}.`);
  }
}

/** The blocks that were asked for are older than any that the endpoint keeps. */
export class PrunedError extends ProviderError {
  constructor(
    readonly oldestHeight: number,
    wordForBlocks = 'blocks',
  ) {
    super('retryable', `Provider keeps no ${wordForBlocks} before ${oldestHeight}.`);
  }
}

/** Every endpoint is so far below our cursor that the network must have been started anew. */
export class NetworkResetError extends ProviderError {
  constructor(head: number, scannedHeight: number) {
    super(
      'misconfigured',
      `The network was reset: its head is ${head}, and we had read up to ${scannedHeight}.`,
    );
  }
}

/** Checks the shape of a provider's answer. `what` names it in the error. */
export function parseAnswer<T>(schema: z.ZodType<T>, answer: unknown, what: string): T {
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0]?.path.map(String).join('.');
  throw new ProviderError('bad_data', `Provider sent malformed ${what}${path ? `, at ${path}` : ''}.`);
}

/** Gives the promise's value or its `ProviderError`. Any other error is ours, and is thrown. */
export function orProviderError<T>(promise: Promise<T>): Promise<T | ProviderError> {
  return promise.catch((error: unknown) => {
    if (error instanceof ProviderError) return error;
    throw error;
  });
}

/** Gives the promise's value, or undefined if it fails with one of these errors. */
export function unless<T>(errors: Type<ProviderError>[], promise: Promise<T>): Promise<T | undefined> {
  return promise.catch((error: unknown) => {
    if (errors.some((type) => error instanceof type)) return undefined;
    throw error;
  });
}

/** Whether the next request should be smaller: after a timeout, or a throttle that names no wait and may be about size. */
export function suggestsSmallerRequest(error: unknown): boolean {
  const isVagueThrottle =
    error instanceof ProviderError && error.kind === 'throttled' && error.retryAfterMs === undefined;
  return isVagueThrottle || error instanceof ProviderTimeoutError;
}
