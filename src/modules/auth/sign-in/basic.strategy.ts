import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import { parse } from 'basic-auth';
import type { FastifyRequest } from 'fastify';
import { Strategy } from 'passport-custom';
import { wantsSessionOnly } from '../sessions/session-cookie';
import { principalOf, type UserPrincipal } from '../users/user-principal';
import { Authenticator } from './authenticator';

export const BASIC = 'basic';

/** Built on passport-custom, because passport-http cuts a password at its first colon. */
@Injectable()
export class BasicStrategy extends PassportStrategy(Strategy, BASIC) {
  constructor(private readonly authenticator: Authenticator) {
    super();
  }

  async validate(request: FastifyRequest): Promise<UserPrincipal | null> {
    const given = parse(request.headers.authorization ?? '');
    if (!given || wantsSessionOnly(request)) return null;
    const user = await this.authenticator.authenticate(
      { username: given.name, password: given.pass },
      request,
    );
    return user && principalOf(user);
  }
}
