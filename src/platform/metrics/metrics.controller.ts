import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { PrometheusController } from '@willsoto/nestjs-prometheus';
import type { FastifyReply } from 'fastify';
import { Answers } from '../http';
import { Metrics } from './metrics';

@ApiTags('Health')
@Controller()
export class MetricsController extends PrometheusController {
  constructor(private readonly metrics: Metrics) {
    super();
  }

  @Get()
  @Answers(200, "Metrics in Prometheus's text format")
  override index(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    this.metrics.refresh();
    return super.index(reply);
  }
}
