import { Controller, Get, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { PrometheusController } from '@willsoto/nestjs-prometheus';
import type { FastifyReply } from 'fastify';
import { Operation, RequireScope } from '../http';
import { ScrapeHooks } from './scrape-hooks';

@ApiTags('Health')
@Controller()
export class MetricsController extends PrometheusController {
  constructor(private readonly scrapeHooks: ScrapeHooks) {
    super();
  }

  @Get()
  @RequireScope('metrics')
  @Operation("Metrics in Prometheus's text format")
  override index(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    this.scrapeHooks.run();
    return super.index(reply);
  }
}
