import { STATUS_CODES } from 'node:http';

export interface FieldError {
  field: string;
  message: string;
  /** In a bulk request: the code that this item alone would have been refused with. */
  code?: string;
}

interface ProblemOptions {
  title?: string;
  errors?: FieldError[];
  headers?: Record<string, string>;
}

/** A refusal that the caller is told about, as an RFC 9457 problem. `code` is stable; the texts are not. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly title: string;
  readonly errors: FieldError[] | undefined;
  readonly headers: Record<string, string>;

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    options: ProblemOptions = {},
  ) {
    super(detail);
    this.title = options.title ?? STATUS_CODES[status] ?? 'Error';
    this.errors = options.errors;
    this.headers = options.headers ?? {};
  }

  static invalid(errors: FieldError[]): Problem {
    return new Problem(400, 'invalid_request', summarize(errors), { errors });
  }

  static invalidField(field: string, message: string): Problem {
    return Problem.invalid([{ field, message }]);
  }

  static notFound(resource: string): Problem {
    return new Problem(404, `${resource.replaceAll(' ', '_')}_not_found`, `There is no such ${resource}.`);
  }

  static retryLater(status: 429 | 503, code: string, detail: string, seconds: number): Problem {
    return new Problem(status, code, detail, { headers: { 'retry-after': String(seconds) } });
  }
}

function summarize(errors: FieldError[]): string {
  const shown = errors.slice(0, 3).map(({ field, message }) => `${field}: ${message}`);
  const more = errors.length - shown.length;
  return shown.join('; ') + (more > 0 ? `; and ${more} more` : '');
}

/** Gives the value, or answers 404. */
export function found<T>(value: T | null | undefined, resource: string): T {
  if (value === null || value === undefined) throw Problem.notFound(resource);
  return value;
}
