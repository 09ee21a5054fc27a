import { type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AuthGuard } from '@nestjs/passport';
import type { FastifyRequest } from 'fastify';
import { CHANGES_NEED, OPEN, Problem, type Role, ROLES } from '../../platform/http';
import { BASIC } from './basic.strategy';
import type { User } from './user.entity';

export type AuthenticatedRequest = FastifyRequest & { user: User };

/** Guards every route that is not marked open. */
@Injectable()
export class AccessGuard extends AuthGuard(BASIC) {
  constructor(private readonly reflector: Reflector) {
    super();
  }

  override async canActivate(context: ExecutionContext): Promise<boolean> {
    if (this.reflector.get<true | undefined>(OPEN, context.getHandler())) return true;
    const request = context.switchToHttp().getRequest<AuthenticatedRequest>();
    const reads = request.method === 'GET' || request.method === 'HEAD';
    if (!reads && isCrossSite(request)) {
      throw new Problem(403, 'cross_site_request', "Another site's page may not change anything here.");
    }

    await super.canActivate(context);
    const needed = reads
      ? 'READ'
      : (this.reflector.get<Role | undefined>(CHANGES_NEED, context.getClass()) ?? 'OPERATOR');
    if (ROLES.indexOf(request.user.role) < ROLES.indexOf(needed)) {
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
