import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';

const NAME = 'asset_sync_session';

export function sessionToken({ headers }: FastifyRequest): string | undefined {
  return parseCookie(headers.cookie ?? '')[NAME];
}

/**
 * The console sends this header, because a browser keeps sending Basic credentials that it was once given, even after
 * signing out.
 */
export function wantsSessionOnly({ headers }: FastifyRequest): boolean {
  return headers['x-requested-with'] === 'asset-sync-console';
}

/**
 * Sets the cookie, or removes it for null. With no `Path`, the cookie is sent to the API alone, under whatever prefix a
 * proxy gives that.
 */
export function setSessionCookie(reply: FastifyReply, token: string | null): void {
  const { protocol, headers } = reply.request;
  const cookie = stringifySetCookie({
    name: NAME,
    value: token ?? '',
    maxAge: token === null ? 0 : undefined,
    httpOnly: true,
    sameSite: 'strict',
    // The page's origin shows TLS even behind a proxy that is not listed as trusted.
    secure: protocol === 'https' || headers.origin?.startsWith('https:'),
  });
  void reply.header('set-cookie', cookie).header('cache-control', 'no-store');
}
