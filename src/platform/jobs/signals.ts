import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';

/** How background work is told to end. */
export interface StopSignals {
  /** Finish the step in hand and start no other. */
  draining: AbortSignal;
  /** Drop the step in hand too. */
  aborted: AbortSignal;
}

/**
 * Runs `work` with a controller that also aborts when `parent` does, and aborts it afterwards.
 * `AbortSignal.any` would do, but on Node 20 it leaks for as long as the parent lives.
 */
export async function withChildAbort<T>(
  parent: AbortSignal,
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  const controller = sharedAbortController();
  const follow = (): void => controller.abort(parent.reason);
  if (parent.aborted) follow();
  parent.addEventListener('abort', follow);
  try {
    return await work(controller);
  } finally {
    parent.removeEventListener('abort', follow);
    controller.abort(ENDED);
  }
}

/** One shared reason, because the default reason captures a stack at every abort. */
const ENDED = new Error('The work that this belonged to has ended.');

/** A controller whose signal many calls listen to at once. */
export function sharedAbortController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Waits for `ms`, or less if the signal aborts. */
export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  await delay(Math.max(0, ms), undefined, { signal }).catch(() => undefined);
}

/** Gives the promise's value, or undefined if it takes longer than `ms`. The work behind it goes on. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
  try {
    return await Promise.race([promise, timeout]);
  } finally {
    clearTimeout(timer);
  }
}
