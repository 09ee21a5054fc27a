import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { HealthCheckResult } from '@nestjs/terminus';
import type { FastifyReply } from 'fastify';
import { Operation, Public, RequireScope } from '../../platform/http';
import { HealthService } from './health.service';

function withStatus(result: HealthCheckResult, reply: FastifyReply): HealthCheckResult {
  void reply.status(result.status === 'ok' ? 200 : 503).header('cache-control', 'no-store');
  return result;
}

@ApiTags('Health')
@Controller('health')
export class HealthController {
  constructor(private readonly health: HealthService) {}

  /** Has the shape of Terminus's answer. Terminus's own check would fail as soon as a shutdown begins. */
  @Get('live')
  @Public()
  @Operation('200 while the process works', { security: [] })
  live(): HealthCheckResult {
    return { status: 'ok', info: {}, error: {}, details: {} };
  }

  @Get('ready')
  @Public()
  @Operation('503 if the database or a required chain is down', { security: [] })
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthCheckResult> {
    return withStatus(await this.health.readiness(), reply);
  }

  @Get()
  @RequireScope('metrics')
  @Operation('Every indicator, with details. 503 if any is down')
  async details(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthCheckResult> {
    return withStatus(await this.health.details(), reply);
  }
}
