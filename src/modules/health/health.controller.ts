import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { HealthCheckResult } from '@nestjs/terminus';
import type { FastifyReply } from 'fastify';
import { Answers, Open } from '../../platform/http';
import { HealthService } from './health.service';

function withStatus(result: HealthCheckResult, reply: FastifyReply): HealthCheckResult {
  void reply.status(result.status === 'ok' ? 200 : 503).header('cache-control', 'no-store');
  return result;
}

@ApiTags('Health')
@Controller('health')
export class HealthController {
  constructor(private readonly health: HealthService) {}

  /** Terminus's body, but not its check, which fails as soon as a shutdown begins. */
  @Get('live')
  @Open('200 while the process works')
  live(): HealthCheckResult {
    return { status: 'ok', info: {}, error: {}, details: {} };
  }

  @Get('ready')
  @Open('503 if the database or a required chain is down')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthCheckResult> {
    return withStatus(await this.health.readiness(), reply);
  }

  @Get()
  @Answers(200, 'Every indicator, with details. 503 if any is down')
  async details(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthCheckResult> {
    return withStatus(await this.health.details(), reply);
  }
}
