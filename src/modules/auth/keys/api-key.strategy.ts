import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import type { FastifyRequest } from 'fastify';
import { Strategy } from 'passport-custom';
import type { Principal } from '../../../domain';
import { callerOf } from '../../../platform/http';
import { FailedSignIns } from '../sign-in/failed-sign-ins';
import { hasExpired } from '../sign-in/token-cache';
import { ApiKeyCache } from './api-key-cache';
import { actorOf } from './api-key';

export const API_KEY = 'api-key';

@Injectable()
export class ApiKeyStrategy extends PassportStrategy(Strategy, API_KEY) {
  constructor(
    private readonly keys: ApiKeyCache,
    private readonly failures: FailedSignIns,
  ) {
    super();
  }

  async validate(request: FastifyRequest): Promise<Principal | null> {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (token === undefined) return null;
    const key = await this.keys.find(token);
    if (key && !hasExpired(key)) return { name: actorOf(key), scopes: key.scopes };
    this.failures.note(callerOf(request), 'key', key?.id);
    return null;
  }
}
