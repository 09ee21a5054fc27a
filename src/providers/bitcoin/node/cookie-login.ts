import { readFile } from 'node:fs/promises';
import { ProviderError } from '../../provider-error';
import type { EndpointTarget } from '../../transport/http-endpoint';
import type { BitcoinChain } from '../bitcoin-settings';

/** The cookie is the first endpoint's password, so no other endpoint gets it. A login in the URL takes precedence. */
export function withCookieLogin(target: EndpointTarget, { rpc, cookieFile }: BitcoinChain): EndpointTarget {
  const { origin, username, password } = new URL(target.url);
  const isFirst = origin === new URL(rpc[0] ?? target.url).origin;
  if (cookieFile === undefined || username || password || !isFirst) return target;
  return { ...target, authorization: () => authorizationFrom(cookieFile) };
}

/** Read for each request, since the node makes a new cookie at each start. */
async function authorizationFrom(path: string): Promise<string> {
  try {
    return `Basic ${Buffer.from((await readFile(path, 'utf8')).trim()).toString('base64')}`;
  } catch (error) {
    // A node removes the file when it stops, so this may be a mere outage.
    const { code } = error as NodeJS.ErrnoException;
    throw new ProviderError('retryable', `The cookieFile cannot be read (${String(code)}).`);
  }
}
