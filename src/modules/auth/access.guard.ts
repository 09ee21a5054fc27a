import { type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AuthGuard } from '@nestjs/passport';
import type { FastifyRequest } from 'fastify';
import { allows, type Principal, ROLES, SCOPES_OF_ROLE } from '../../domain';
import { Problem, ROUTE_ACCESS, type RouteAccess } from '../../platform/http';
import { API_KEY } from './keys/api-key.strategy';
import { wantsSessionOnly } from './sessions/session-cookie';
import { SESSION } from './sessions/session.strategy';
import { BASIC } from './sign-in/basic.strategy';
import { isUser } from './users/user-principal';

/** Guards every route. Each strategy passes over a request that has none of its credentials. */
@Injectable()
export class AccessGuard extends AuthGuard([API_KEY, BASIC, SESSION]) {
  constructor(private readonly reflector: Reflector) {
    super();
  }

  override async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<RouteAccess | undefined>(ROUTE_ACCESS, context.getHandler());
    if (access === undefined) throw new Error(`${context.getHandler().name} does not name its scope.`);
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads && isCrossSite(request))
      throw new Problem(403, 'cross_site_request', "Another site's page may not change anything here.");
    if (access === 'public') return true;

    await super.canActivate(context);
    const refusal = refusalOf(request.user as Principal, access);
    if (refusal) throw new Problem(403, 'forbidden', refusal);
    return true;
  }

  override handleRequest<User>(
    error: Error | null,
    user: User | false,
    _info: unknown,
    context: ExecutionContext,
  ): User {
    if (error) throw error;
    if (user) return user;
    // A browser answers a Basic challenge with a sign-in dialog of its own.
    const challenge = wantsSessionOnly(context.switchToHttp().getRequest())
      ? 'Cookie realm="asset-sync"'
      : 'Basic realm="asset-sync", charset="UTF-8", Bearer realm="asset-sync"';
    throw new Problem(
      401,
      'unauthorized',
      'This needs a valid API key, sent as Bearer, or a username and password, sent as HTTP Basic.',
      { headers: { 'www-authenticate': challenge } },
    );
  }
}

function refusalOf(principal: Principal, access: Exclude<RouteAccess, 'public'>): string | undefined {
  if (access === 'any user')
    return isUser(principal) ? undefined : 'This is for users, and not for API keys.';
  if (allows(principal.scopes, access)) return undefined;
  return isUser(principal)
    ? `This needs the role ${String(ROLES.find((role) => allows(SCOPES_OF_ROLE[role], access)))}.`
    : `This needs the scope ${access}.`;
}

/** A browser that was once given Basic credentials adds them to any site's requests. Programs send neither header. */
function isCrossSite({ headers, host }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  return headers.origin !== undefined && URL.parse(headers.origin)?.host !== host;
}
