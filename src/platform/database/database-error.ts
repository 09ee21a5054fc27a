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

/** The database works, and has no room or no permission for a write. */
export class WriteRefusedError extends DatabaseUnavailableError {
  override readonly name = 'WriteRefusedError';
}

/** This release would not keep the rules of the one that has migrated the database. */
export class NewerSchemaError extends DatabaseUnavailableError {
  override readonly name = 'NewerSchemaError';

  constructor() {
    super(
      'The database was upgraded by a newer release of asset-sync. Run that release instead of this one.',
    );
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

/** A full disk, a broken one, and a revoked privilege, which is how some hosts enforce their limit of size. */
const REFUSAL_STATES = /^(53100|58030|42501)$/;
/**
 * The server's source files that store tables and hand out transaction ids. A quota and ids that have run out have no
 * state of their own, and messages may be translated.
 */
const REFUSAL_SOURCES = /^(md|varsup|multixact)\.c$/;
/** One large query can fill the room for temporary files or shared memory, which is free again when it has failed. */
const TEMPORARY_ROOM_SOURCES = /^(buffile|dsm_impl)\.c$/;

export function toDatabaseError(cause: unknown): DatabaseError {
  if (cause instanceof DatabaseError) return cause;
  const { message, code, severity, constraint, file = '' } = cause as Error & Partial<Record<string, string>>;
  if (code === '55P03') return new LockTimeoutError();
  if ((REFUSAL_STATES.test(code ?? '') || REFUSAL_SOURCES.test(file)) && !TEMPORARY_ROOM_SOURCES.test(file))
    return new WriteRefusedError(message, code);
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
