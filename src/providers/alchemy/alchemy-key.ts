import type { EndpointTarget } from '../transport/http-endpoint';

/** Moves the key from the end of an Alchemy URL into a header, where proxies do not log it. */
export function withKeyInHeader(target: EndpointTarget): EndpointTarget {
  const url = new URL(target.url);
  const [, path, key] = /^(.*\/v2)\/([\w-]+)\/?$/.exec(url.pathname) ?? [];
  if (path === undefined || key === undefined) return target;
  url.pathname = path;
  return { url: url.href, headers: { ...target.headers, authorization: `Bearer ${key}` } };
}
