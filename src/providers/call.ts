/** The kinds of work that share a provider's rate. */
export type Priority = 'head' | 'confirming' | 'watches' | 'runs';

/** How calls to a provider are made, for one piece of work. */
export interface Call {
  signal: AbortSignal;
  /** The call's turn and share under a rate limit. By default the last, `runs`. */
  priority?: Priority;
  timeoutMs?: number;
  /** For a request that takes minutes by its nature. Replaces both `timeoutMs` and the provider's timeout. */
  longTimeoutMs?: number;
}

/** A second opinion's few seconds are too short for megabytes, so the provider's own timeout applies. */
export function withProviderTimeout(call: Call): Call {
  return { ...call, timeoutMs: undefined };
}
