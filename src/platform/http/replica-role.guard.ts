import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Config } from '../config';
import { Problem } from './problem';

/** A worker replica serves health and metrics, and nothing else. */
@Injectable()
export class ReplicaRoleGuard implements CanActivate {
  constructor(private readonly config: Config) {}

  canActivate(context: ExecutionContext): boolean {
    if (this.config.role !== 'worker') return true;
    const route = context.switchToHttp().getRequest<FastifyRequest>().routeOptions.url ?? '';
    if (route === '/metrics' || route.startsWith('/health')) return true;
    throw new Problem(404, 'not_found', 'This replica is a worker: it serves only health and metrics.');
  }
}
