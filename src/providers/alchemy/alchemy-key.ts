/** Moves the key from the end of an Alchemy URL into a header, where proxies do not log it. */
export function withKeyInHeader(
  rpc: string,
  headers: Record<string, string>,
): { url: string; headers: Record<string, string> } {
  const url = new URL(rpc);
  const [, path, key] = /^(.*\/v2)\/([\w-]+)\/?$/.exec(url.pathname) ?? [];
  if (path === undefined || key === undefined) return { url: rpc, headers };
  url.pathname = path;
  return { url: url.href, headers: { ...headers, authorization: `Bearer ${key}` } };
}
