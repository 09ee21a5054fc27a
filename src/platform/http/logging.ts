import { Logger } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import type { Params } from 'nestjs-pino';
import pino from 'pino';
import pretty from 'pino-pretty';
import type { Config } from '../config';

/** Nest names every module and route as it starts. */
const FRAMEWORK_CHATTER = new Set([
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'NestFactory',
  'NestApplication',
]);

export function loggerParams(config: Config): Params {
  const options: pino.LoggerOptions = {
    level: config.logLevel,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    hooks: {
      logMethod(args, write, level) {
        const { context } = args[0] as { context?: string };
        if (level > 30 || !FRAMEWORK_CHATTER.has(context ?? '')) write.apply(this, args);
      },
    },
  };
  const stream = config.production
    ? pino.destination({ sync: true })
    : pretty({ sync: true, singleLine: true, ignore: 'pid,hostname,context' });
  // No routes: requests are logged by `logRequests`, without a child logger and an async context for each.
  return { pinoHttp: { logger: pino(options, stream) }, forRoutes: [] };
}

/** Logs changes and failures. Successful reads, which probes and pollers make all day, are debug lines. */
export function logRequests(fastify: FastifyInstance, config: Config): void {
  const logger = new Logger('Http');
  fastify.addHook('onResponse', ({ id, method, url, user }, { statusCode, elapsedTime }, done) => {
    const routine = method === 'GET' && statusCode < 400;
    if (!routine || config.logLevel === 'debug') {
      const fields = {
        requestId: id,
        actor: user?.name,
        method,
        url,
        status: statusCode,
        durationMs: Math.round(elapsedTime),
      };
      logger[routine ? 'debug' : 'log'](fields, 'Request');
    }
    done();
  });
}
