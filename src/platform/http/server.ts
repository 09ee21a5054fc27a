import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_TEXT_LENGTH } from '../../domain';
import type { Config } from '../config';
import { sendProblem, toProblem } from './problem.filter';
import { scopeRequests } from './request-scopes';

export function createHttpAdapter({ http }: Config): FastifyAdapter {
  const adapter = new FastifyAdapter({
    requestTimeout: 60_000,
    // A reported transaction's hash is any text, and may be escaped in a path.
    routerOptions: { maxParamLength: 3 * MAX_TEXT_LENGTH },
    genReqId: requestIdOf,
    trustProxy: http.trustedProxies.length > 0 && http.trustedProxies,
    // A request that was already on its way when shutdown began is served, not refused.
    return503OnClosing: false,
    frameworkErrors: (error: Error, _request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, toProblem(error)),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  // Bodies stay unread until their sender has passed the guards. `InputInterceptor` reads them.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _stream, done) => done(null));
  // Node remembers a socket's address only once it has been read, and the audit log needs it after a client has left.
  fastify.server.on('connection', (socket) => socket.remoteAddress);
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  scopeRequests(fastify);
  return adapter;
}

function requestIdOf(request: Pick<IncomingMessage, 'headers'>): string {
  const given = request.headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}
