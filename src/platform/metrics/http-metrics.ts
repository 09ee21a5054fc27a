import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { InjectMetric, makeHistogramProvider } from '@willsoto/nestjs-prometheus';
import type { FastifyInstance } from 'fastify';
import type { Histogram } from 'prom-client';

const HTTP_DURATION = 'asset_sync_http_request_duration_seconds';

export const httpDurationMetric = makeHistogramProvider({
  name: HTTP_DURATION,
  help: 'HTTP requests.',
  labelNames: ['method', 'route', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
});

/** Counts requests in a hook and not in an interceptor, so that requests refused by a guard or a parser are counted too. */
@Injectable()
export class HttpMetrics {
  constructor(
    host: HttpAdapterHost,
    @InjectMetric(HTTP_DURATION) duration: Histogram<'method' | 'route' | 'status'>,
  ) {
    host.httpAdapter.getInstance<FastifyInstance>().addHook('onResponse', (request, reply, done) => {
      const route = request.routeOptions.url;
      const labels = {
        method: route ? request.method : 'other',
        route: route ?? 'unmatched',
        status: reply.statusCode,
      };
      duration.observe(labels, reply.elapsedTime / 1000);
      done();
    });
  }
}
