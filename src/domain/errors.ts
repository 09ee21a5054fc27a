export interface FieldError {
  field: string;
  message: string;
  /** In a bulk request: the code that this item alone would have been refused with. */
  code?: string;
}

/** A refusal that is shown to the caller. `code` is stable across releases, and the texts are not. */
export abstract class DomainError extends Error {
  /** The fields at fault, if the refusal is about any. */
  readonly fields: FieldError[] | undefined;
  /** A heading for this code, where the kind of error says too little. */
  readonly title: string | undefined;

  constructor(
    readonly code: string,
    message: string,
    { fields, title }: { fields?: FieldError[]; title?: string } = {},
  ) {
    super(message);
    this.name = new.target.name;
    this.fields = fields;
    this.title = title;
  }
}

/** A value from outside is malformed, whether a caller or a provider sent it. */
export class InvalidInputError extends DomainError {
  constructor(fields: FieldError[]) {
    super('invalid_request', summarize(fields), { fields });
  }

  static at(field: string, message: string): InvalidInputError {
    return new InvalidInputError([{ field, message }]);
  }
}

/** The caller may use the route, and may not make this change with it. */
export class ForbiddenError extends DomainError {
  constructor(fields: FieldError[]) {
    super('forbidden', summarize(fields), { fields });
  }

  static at(field: string, message: string): ForbiddenError {
    return new ForbiddenError([{ field, message }]);
  }
}

export class NotFoundError extends DomainError {
  static of(resource: string): NotFoundError {
    return new NotFoundError(`${resource.replaceAll(' ', '_')}_not_found`, `There is no such ${resource}.`);
  }
}

/** The request is well-formed, and contradicts what is stored. */
export class ConflictError extends DomainError {
  static at(field: string, message: string, code: string): ConflictError {
    return ConflictError.of([{ field, message }], code);
  }

  static of(fields: FieldError[], code: string): ConflictError {
    return new ConflictError(code, summarize(fields), { fields });
  }
}

/** What was asked for existed, and is no longer kept. */
export class GoneError extends DomainError {}

/** A refusal after which the same request may succeed later. */
export abstract class TryLaterError extends DomainError {
  constructor(
    code: string,
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super(code, message);
  }
}

export class TooManyRequestsError extends TryLaterError {}
export class UnavailableError extends TryLaterError {}

/** Gives the value, or throws `NotFoundError` if there is none. */
export function found<T>(value: T | null | undefined, resource: string): T {
  if (value === null || value === undefined) throw NotFoundError.of(resource);
  return value;
}

function summarize(fields: FieldError[]): string {
  const shown = fields.slice(0, 3).map(({ field, message }) => `${field}: ${message}`);
  const more = fields.length - shown.length;
  return shown.join('; ') + (more > 0 ? `; and ${more} more` : '');
}
