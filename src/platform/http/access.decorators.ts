import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { allows, type Caller, type Principal, type Scope } from '../../domain';

declare module 'fastify' {
  interface FastifyRequest {
    /** Passport's name for the principal. It is set once the credentials have passed. */
    user?: Principal;
  }
}

/** Who may call a route. A route that does not say is closed to all. */
export type RouteAccess = Scope | 'any user' | 'public';

export const ROUTE_ACCESS = Symbol('route access');

/** Longer than any IPv6 address. A trusted proxy may pass on any text as a client's address. */
const MAX_IP_LENGTH = 64;

export function RequireScope(scope: Scope): MethodDecorator {
  return applyDecorators(SetMetadata(ROUTE_ACCESS, scope), ApiExtension('x-scope', scope));
}

/** For a route about the caller's own sign-in. Every role may call it, and no API key. */
export function RequireUser(): MethodDecorator {
  return SetMetadata(ROUTE_ACCESS, 'any user');
}

/** Lets a route answer without credentials. */
export function Public(): MethodDecorator {
  return SetMetadata(ROUTE_ACCESS, 'public');
}

export function callerOf({ user, ip, id }: FastifyRequest): Caller {
  return {
    // The stand-in name cannot be a user's, since no username has a space.
    name: user?.name ?? 'not signed in',
    isAdmin: allows(user?.scopes ?? [], 'admin'),
    ip: ip.slice(0, MAX_IP_LENGTH),
    requestId: id,
  };
}

/** The `Caller` that service methods take. */
export const CurrentCaller = createParamDecorator((_data: unknown, context): Caller =>
  callerOf(context.switchToHttp().getRequest<FastifyRequest>()),
);
