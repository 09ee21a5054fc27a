import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import { parse } from 'basic-auth';
import type { FastifyRequest } from 'fastify';
import { Strategy } from 'passport-custom';
import { Problem } from '../../../platform/http';
import type { UserEntity } from '../store/user.entity';
import { Authenticator } from './authenticator';

export const BASIC = 'basic';

/** On passport-custom, because passport-http cuts a password at its first colon. */
@Injectable()
export class BasicStrategy extends PassportStrategy(Strategy, BASIC) {
  constructor(private readonly authenticator: Authenticator) {
    super();
  }

  async validate(request: FastifyRequest): Promise<UserEntity> {
    const given = parse(request.headers.authorization ?? '');
    const user =
      given &&
      (await this.authenticator.authenticate({
        username: given.name,
        password: given.pass,
        client: request.ip,
      }));
    if (user) return user;
    throw new Problem(401, 'unauthorized', 'This needs a valid username and password, sent as HTTP Basic.', {
      headers: { 'www-authenticate': 'Basic realm="asset-sync", charset="UTF-8"' },
    });
  }
}
