import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { Metrics } from './metrics';

/** A hook and not an interceptor, so that requests refused by a guard or a parser are counted too. */
@Injectable()
export class HttpMetrics {
  constructor(host: HttpAdapterHost, metrics: Metrics) {
    host.httpAdapter.getInstance<FastifyInstance>().addHook('onResponse', (request, reply, done) => {
      const route = request.routeOptions.url;
      const labels = {
        method: route ? request.method : 'other',
        route: route ?? 'unmatched',
        status: reply.statusCode,
      };
      metrics.httpDuration.observe(labels, reply.elapsedTime / 1000);
      done();
    });
  }
}
