import { type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AuthGuard } from '@nestjs/passport';
import type { FastifyRequest } from 'fastify';
import { hasRole, type Role } from '../../domain';
import { IS_PUBLIC, Problem } from '../../platform/http';
import { WRITE_ROLE } from './access.decorators';
import type { AuthenticatedRequest } from './authenticated-request';
import { BASIC } from './sign-in/basic.strategy';

/** Guards every route that is not marked `@Public()`. */
@Injectable()
export class AccessGuard extends AuthGuard(BASIC) {
  constructor(private readonly reflector: Reflector) {
    super();
  }

  override async canActivate(context: ExecutionContext): Promise<boolean> {
    if (this.reflector.get<true | undefined>(IS_PUBLIC, context.getHandler())) return true;
    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads && isCrossSite(request)) {
      throw new Problem(403, 'cross_site_request', "Another site's page may not change anything here.");
    }

    await super.canActivate(context);
    const needed = reads
      ? 'READ'
      : (this.reflector.get<Role | undefined>(WRITE_ROLE, context.getClass()) ?? 'OPERATOR');
    if (!hasRole(request.user.role, needed)) {
      throw new Problem(403, 'forbidden', `This needs the role ${needed}.`);
    }
    return true;
  }
}

/** A browser that was once given Basic credentials adds them to any site's requests. Programs send neither header. */
function isCrossSite({ headers, host }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  return headers.origin !== undefined && URL.parse(headers.origin)?.host !== host;
}
