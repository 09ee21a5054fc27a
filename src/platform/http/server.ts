import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { createParamDecorator } from '@nestjs/common';
import { FastifyAdapter, RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { InvalidInputError } from '../../domain';
import type { Config } from '../config';
import { Problem } from './problem';
import { sendProblem, toProblem } from './problem.filter';

declare module 'fastify' {
  interface FastifyContextConfig {
    bodyLimit?: number;
  }
}

const MIB = 1024 * 1024;
const bodyTexts = new WeakMap<FastifyRequest, string>();

/** Lets one route take a body above the usual mebibyte. */
export function BodyLimit(mebibytes: number): MethodDecorator {
  return RouteConfig({ bodyLimit: mebibytes * MIB });
}

/** The JSON body as it was sent, for routes whose numbers `JSON.parse` would round. */
export const BodyText = createParamDecorator(
  (_data: unknown, context) => bodyTexts.get(context.switchToHttp().getRequest<FastifyRequest>()) ?? '{}',
);

export function createHttpAdapter({ http }: Config): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MIB,
    requestTimeout: 60_000,
    genReqId: requestIdOf,
    trustProxy: http.trustedProxies.length > 0 && http.trustedProxies,
    // A request that was already on its way when shutdown began is served, not refused.
    return503OnClosing: false,
    frameworkErrors: (error: Error, _request: FastifyRequest, reply: FastifyReply) =>
      sendProblem(reply, toProblem(error)),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  acceptOnlyJson(fastify);
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit = route.config?.bodyLimit;
  });
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  return adapter;
}

function requestIdOf(request: Pick<IncomingMessage, 'headers'>): string {
  const given = request.headers['x-request-id'];
  return typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given) ? given : randomUUID();
}

function acceptOnlyJson(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, text, done) => {
    bodyTexts.set(request, text || '{}');
    try {
      done(null, parseObject(text || '{}'));
    } catch (error) {
      done(error as Error);
    }
  });
  fastify.addContentTypeParser<string>('*', { parseAs: 'string' }, (_request, text, done) => {
    const refusal = 'Send the body as JSON, with Content-Type: application/json.';
    done(text === '' ? null : new Problem(415, 'unsupported_media_type', refusal));
  });
}

function parseObject(text: string): object {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw new Problem(400, 'invalid_json', `The body is not valid JSON: ${(error as Error).message}`);
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw InvalidInputError.at('body', 'must be a JSON object');
  }
  return body;
}
