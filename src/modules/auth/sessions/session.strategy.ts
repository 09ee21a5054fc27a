import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import type { FastifyRequest } from 'fastify';
import { Strategy } from 'passport-custom';
import { hasExpired } from '../sign-in/token-cache';
import { principalOf, type UserPrincipal } from '../users/user-principal';
import { SessionCache } from './session-cache';
import { sessionToken, wantsSessionOnly } from './session-cookie';

/** Passport has a strategy of its own named `session`. */
export const SESSION = 'session-cookie';

@Injectable()
export class SessionStrategy extends PassportStrategy(Strategy, SESSION) {
  constructor(private readonly sessions: SessionCache) {
    super();
  }

  async validate(request: FastifyRequest): Promise<UserPrincipal | null> {
    // Wrong credentials must not pass because the browser also has a cookie, as when a key is tried in Swagger UI.
    if (request.headers.authorization !== undefined && !wantsSessionOnly(request)) return null;
    const token = sessionToken(request);
    const session = token ? await this.sessions.find(token) : null;
    return session && !hasExpired(session) ? principalOf(session) : null;
  }
}
