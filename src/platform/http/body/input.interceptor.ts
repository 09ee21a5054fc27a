import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { Semaphore, withTimeout } from 'async-mutex';
import type { FastifyRequest } from 'fastify';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { InvalidInputError, UnavailableError } from '../../../domain';
import { unknownFields } from '../validation/dto';
import { USUAL_BODY_BYTES } from './body.decorators';
import { readBody } from './read-body';

/** A large body may take 50 MB of memory until it is answered, so further ones wait unread. */
const MAX_LARGE_BODIES_AT_ONCE = 2;
const LARGE_BODY_PATIENCE_MS = 30_000;

/**
 * Reads a request's body. Fastify would read it before the guards, even without credentials. The interceptor also
 * refuses fields and filters on a route that takes none, which no pipe would see.
 */
@Injectable()
export class InputInterceptor implements NestInterceptor {
  private readonly largeBodies = withTimeout(
    new Semaphore(MAX_LARGE_BODIES_AT_ONCE),
    LARGE_BODY_PATIENCE_MS,
    new UnavailableError('busy', 'Too many large requests are waiting.', 5),
  );

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    // Probes and browsers add queries of their own to the other routes.
    if (request.url.includes('?') && request.routeOptions.url?.startsWith('/api/'))
      refuseUnlessDeclared(context, RouteParamtypes.QUERY, request.query as object);
    if (request.method === 'GET' || request.method === 'HEAD') return next.handle();

    const answer = async (): Promise<unknown> => {
      const body = (request.body = await readBody(request));
      refuseUnlessDeclared(context, RouteParamtypes.BODY, body);
      return lastValueFrom(next.handle());
    };
    return from(mayBeLarge(request) ? this.largeBodies.runExclusive(answer) : answer());
  }
}

function mayBeLarge({ routeOptions, headers }: FastifyRequest): boolean {
  const { maxBodyBytes = 0 } = routeOptions.config;
  return Math.min(maxBodyBytes, Number(headers['content-length'] ?? Infinity)) > USUAL_BODY_BYTES;
}

function refuseUnlessDeclared(context: ExecutionContext, part: RouteParamtypes, given: object): void {
  const parameters = Reflect.getMetadata(
    ROUTE_ARGS_METADATA,
    context.getClass(),
    context.getHandler().name,
  ) as object | undefined;
  if (Object.keys(parameters ?? {}).some((key) => key.startsWith(`${part}:`))) return;
  const names = Object.keys(given);
  if (names.length > 0) throw new InvalidInputError(unknownFields(names));
}
