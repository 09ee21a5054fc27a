import { STATUS_CODES } from 'node:http';
import type { FieldError } from '../../domain';

interface ProblemOptions {
  title?: string;
  errors?: FieldError[];
  headers?: Record<string, string>;
}

/** An RFC 9457 answer. Throw one only for what is about HTTP itself: services throw a `DomainError`. */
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
}
