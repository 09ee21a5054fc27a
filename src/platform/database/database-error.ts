/** A statement failed. The error carries neither the SQL nor its parameters, which may contain secrets. */
export class DatabaseError extends Error {
  override readonly name: string = 'DatabaseError';

  constructor(
    message: string,
    readonly sqlState?: string,
    readonly constraint?: string,
  ) {
    super(message);
  }
}

/** The database is down, frozen or out of reach. */
export class DatabaseUnavailableError extends DatabaseError {
  override readonly name: string = 'DatabaseUnavailableError';
  /** Whether the failure came during a COMMIT. */
  mayHaveCommitted = false;
}

/** Other work kept a lock for too long. The transaction has changed nothing. */
export class LockTimeoutError extends DatabaseUnavailableError {
  override readonly name = 'LockTimeoutError';

  constructor() {
    super('Other work has held a lock for too long.');
  }
}

/** The watchdog has given up on a call. */
export class NoAnswerError extends DatabaseUnavailableError {
  /** `isPoolerFull` says that a pooler took a fresh connection, and had none to the database for it. */
  constructor(readonly isPoolerFull: boolean) {
    super('The database does not answer.');
  }
}

const STOPS = {
  busy: 'Other requests are using the database. Nothing was changed. Try again.',
  timeout: 'The database took too long over this request. Nothing was changed.',
  interrupted: 'The change was stored, but the database was too slow for the rest of the request.',
  client_gone: 'The client has closed its connection.',
};

/** A request found no connection, ran out of time or lost its client. The statement or transaction has changed nothing. */
export class RequestStoppedError extends DatabaseUnavailableError {
  override readonly name = 'RequestStoppedError';
  readonly code: keyof typeof STOPS;

  constructor(cause: 'busy' | 'timeout', request?: { signal?: AbortSignal; hasCommitted?: boolean }) {
    const code = request?.signal?.aborted ? 'client_gone' : request?.hasCommitted ? 'interrupted' : cause;
    super(STOPS[code]);
    this.code = code;
  }
}

/** Connection faults, exhausted resources, shutdowns and cancels, idle timeouts, and a demoted primary. */
const UNAVAILABLE_STATES = /^(08|53|57|25P03|25006)/;

export function toDatabaseError(cause: unknown): DatabaseError {
  if (cause instanceof DatabaseError) return cause;
  const { message, code, severity, constraint } = cause as Error & Partial<Record<string, string>>;
  if (code === '55P03') return new LockTimeoutError();
  const refusedByServer = severity !== undefined && code !== undefined && !UNAVAILABLE_STATES.test(code);
  return refusedByServer
    ? new DatabaseError(message, code, constraint)
    : new DatabaseUnavailableError(message || (code ?? 'connection failed'), code);
}

export function violates(error: unknown, constraint: string): boolean {
  return error instanceof DatabaseError && error.constraint === constraint;
}

export function isCancellation(error: DatabaseError): boolean {
  return error.sqlState === '57014';
}

export function isDeadlock(error: unknown): boolean {
  return error instanceof DatabaseError && error.sqlState === '40P01';
}
