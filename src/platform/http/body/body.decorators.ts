import { RouteConfig } from '@nestjs/platform-fastify';

export type ParseJson = (text: string) => unknown;

declare module 'fastify' {
  interface FastifyContextConfig {
    maxBodyBytes?: number;
    parseJson?: ParseJson;
  }
}

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const USUAL_BODY_BYTES = MIB;

/** Gives one route another limit than the usual mebibyte. */
export function BodyLimit(maxBodyBytes: number): MethodDecorator {
  return RouteConfig({ maxBodyBytes });
}

/** Replaces `JSON.parse` for one route, such as one whose numbers must not be rounded. */
export function JsonParser(parseJson: ParseJson): MethodDecorator {
  return RouteConfig({ parseJson });
}
