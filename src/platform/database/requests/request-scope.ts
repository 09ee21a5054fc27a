import { AsyncLocalStorage } from 'node:async_hooks';

/**
 * Which connections a request may use. Credentials and pushed deposits have lanes of their own, so that slow requests in
 * the general lane cannot keep them waiting.
 */
export type Lane = 'general' | 'credentials' | 'deposits';

const storage = new AsyncLocalStorage<RequestScope | undefined>();
let openScopes = 0;

/** Marks work as a request's. `Database` limits and cancels the statements of such work, wherever they are made. */
export class RequestScope {
  /** The request has stored the change that its client asked for. */
  hasCommitted = false;
  private isOpen = true;

  /** `signal` aborts when nobody waits for the work any longer. */
  constructor(
    readonly lane: Lane,
    readonly signal?: AbortSignal,
    private readonly isRead = false,
  ) {
    openScopes++;
  }

  /** Undefined in background work, and in work that has outlived its request. */
  static current(): RequestScope | undefined {
    const scope = storage.getStore();
    return scope?.isOpen ? scope : undefined;
  }

  enter<T>(work: () => T): T {
    return storage.run(this, work);
  }

  /** A read may commit too, as an export does its audit entry. That must not put its later pages before other requests. */
  noteCommit(): void {
    this.hasCommitted = !this.isRead;
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    // Before Node 24, an enabled storage slows every promise of the process, also those of a rescan.
    if (--openScopes === 0) storage.disable();
  }
}

/** Runs `work` in a scope of its own. Without a signal, no client's hanging up cancels it. */
export async function inLane<T>(
  lane: Lane,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const scope = new RequestScope(lane, signal);
  try {
    return await scope.enter(work);
  } finally {
    scope.close();
  }
}

/** Starts work that others rely on too, such as a job or a shared read, free of the limits of the request in hand. */
export function outsideRequest<T>(work: () => T): T {
  return storage.getStore() ? storage.run(undefined, work) : work();
}
