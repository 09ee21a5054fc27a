import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { FastifyAdapter, RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { InvalidInputError, MAX_TEXT_LENGTH } from '../../domain';
import type { Config } from '../config';
import { Problem } from './problem';
import { sendProblem, toProblem } from './problem.filter';

type ParseJson = (text: string) => unknown;

declare module 'fastify' {
  interface FastifyContextConfig {
    bodyLimit?: number;
    parseJson?: ParseJson;
  }
}

const MIB = 1024 * 1024;

/** Lets one route take a body above the usual mebibyte. */
export function BodyLimit(mebibytes: number): MethodDecorator {
  return RouteConfig({ bodyLimit: mebibytes * MIB });
}

/** Replaces `JSON.parse` for one route, such as one whose numbers must not be rounded. */
export function JsonParser(parseJson: ParseJson): MethodDecorator {
  return RouteConfig({ parseJson });
}

export function createHttpAdapter({ http }: Config): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: MIB,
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
    try {
      done(null, parseObject(text || '{}', request.routeOptions.config.parseJson));
    } catch (error) {
      done(error as Error);
    }
  });
  fastify.addContentTypeParser<string>('*', { parseAs: 'string' }, (_request, text, done) => {
    const refusal = 'Send the body as JSON, with Content-Type: application/json.';
    done(text === '' ? null : new Problem(415, 'unsupported_media_type', refusal));
  });
}

function parseObject(text: string, parseJson: ParseJson = JSON.parse): unknown {
  let body: unknown;
  try {
    body = parseJson(text);
  } catch (error) {
    throw new Problem(400, 'invalid_json', `The body is not valid JSON: ${(error as Error).message}`);
  }
  // Asked of the text, because a parser that does not round gives an object for a number.
  if (!text.trimStart().startsWith('{')) throw InvalidInputError.at('body', 'must be a JSON object');
  return body;
}
