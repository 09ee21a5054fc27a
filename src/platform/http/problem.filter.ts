import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Logger } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  ConflictError,
  DomainError,
  ForbiddenError,
  GoneError,
  InvalidInputError,
  NotFoundError,
  TooManyRequestsError,
  TryLaterError,
  UnavailableError,
} from '../../domain';
import {
  DatabaseUnavailableError,
  LockTimeoutError,
  NewerSchemaError,
  RequestStoppedError,
} from '../database';
import { Problem } from './problem';

const STATUS_OF_ERROR = [
  [InvalidInputError, 400],
  [ForbiddenError, 403],
  [NotFoundError, 404],
  [ConflictError, 409],
  [GoneError, 410],
  [TooManyRequestsError, 429],
  [UnavailableError, 503],
] as const;

/** The one place where an error becomes an HTTP answer. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly logger = new Logger(ProblemFilter.name);

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const problem = toProblem(error);
    if (problem.status === 500)
      this.logger.error({ err: error, requestId: reply.request.id }, 'Request failed');
    sendProblem(reply, problem);
  }
}

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  const { status, title, code, message: detail, errors } = problem;
  void reply
    .status(status)
    .headers(problem.headers)
    .type('application/problem+json')
    .send({
      type: `urn:asset-sync:problem:${code}`,
      title,
      status,
      code,
      detail,
      requestId: reply.request.id,
      errors,
    });
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof DomainError) return fromDomainError(error);
  if (error instanceof LockTimeoutError)
    return fromDomainError(new UnavailableError('busy', `${error.message} Try again.`, 5));
  if (error instanceof RequestStoppedError)
    return fromDomainError(new UnavailableError(error.code, error.message, 5));
  if (error instanceof DatabaseUnavailableError) {
    const detail = error instanceof NewerSchemaError ? error.message : 'The database is unavailable.';
    return fromDomainError(new UnavailableError('database_unavailable', detail, 5));
  }
  // Nest and Fastify refuse unknown routes, oversized bodies and the like in these two ways.
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status !== undefined && status >= 400 && status < 500) {
    const code = (STATUS_CODES[status] ?? 'bad request').toLowerCase().replaceAll(' ', '_');
    return new Problem(status, code, (error as Error).message);
  }
  return new Problem(
    500,
    'internal_error',
    'The service failed. Its log has the cause under this request id.',
  );
}

function fromDomainError(error: DomainError): Problem {
  const [, status = 500] = STATUS_OF_ERROR.find(([kind]) => error instanceof kind) ?? [];
  return new Problem(status, error.code, error.message, {
    title: error.title,
    errors: error.fields,
    headers: error instanceof TryLaterError ? { 'retry-after': String(error.retryAfterSeconds) } : {},
  });
}
