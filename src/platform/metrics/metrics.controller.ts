import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { PrometheusController } from '@willsoto/nestjs-prometheus';
import type { FastifyReply } from 'fastify';
import { RequireScope } from '../http';
import { ScrapeHooks } from './scrape-hooks';

@ApiTags('Health')
@Controller()
export class MetricsController extends PrometheusController {
  constructor(private readonly scrapeHooks: ScrapeHooks) {
    super();
  }

  @Get()
  @RequireScope('metrics')
  @ApiOperation({ summary: "Metrics in Prometheus's text format" })
  @ApiOkResponse()
  override index(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    this.scrapeHooks.run();
    return super.index(reply);
  }
}
