import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { openAdapter } from '../../support/adapter-setup';
import { onCleanup } from '../../support/cleanup';

const EMPTY_PAGE = JSON.stringify({ events: [], hasMore: false });

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onCleanup(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function openBridge(url: string) {
  return openAdapter({ provider: 'bridge', rpc: [url], assets: { T: { decimals: 6 } } });
}

function fetchPage(url: string) {
  const { adapter, call } = openBridge(url);
  return adapter.reports.fetchPage('a', 'T', { cursor: null, blockHeight: null, eventIndex: null }, call);
}

function setVariables(variables: Record<string, string>): void {
  const before = { ...process.env };
  onCleanup(() => (process.env = before));
  Object.assign(process.env, variables);
}

describe('a compressed answer', () => {
  const serveGzip = (body: Buffer) =>
    serve(({ headers }, response) => {
      response.writeHead(headers['accept-encoding'] === 'gzip' ? 200 : 406, { 'content-encoding': 'gzip' });
      response.end(body);
    });

  it('is asked for and read', async () => {
    expect(await fetchPage(await serveGzip(gzipSync(EMPTY_PAGE)))).toMatchObject({ reports: [] });
  });

  it('is bound by its size when unpacked', async () => {
    const url = await serveGzip(gzipSync(EMPTY_PAGE + ' '.repeat(2 ** 20)));
    await expect(fetchPage(url)).rejects.toThrow('more than 1 MiB');
  });

  it('is not believed if it is cut short', async () => {
    const url = await serveGzip(gzipSync(EMPTY_PAGE).subarray(0, -4));
    await expect(fetchPage(url)).rejects.toThrow('cannot be unpacked');
  });
});

describe('a proxy', () => {
  async function serveBoth(proxyAnswer = EMPTY_PAGE) {
    const reached: string[] = [];
    const provider = await serve(
      (_request, response) => (reached.push('provider'), response.end(EMPTY_PAGE)),
    );
    const proxy = await serve(({ url }, response) => (reached.push(url!), response.end(proxyAnswer)));
    return { reached, provider, proxy };
  }

  it('in HTTP_PROXY gets the requests, but for those to a host in NO_PROXY', async () => {
    const { reached, provider, proxy } = await serveBoth();
    setVariables({ HTTP_PROXY: proxy });
    await fetchPage(provider);
    setVariables({ NO_PROXY: '127.0.0.1' });
    await fetchPage(provider);
    expect(reached).toEqual([expect.stringContaining(`${provider}/v1/`), 'provider']);
  });

  it('in HTTPS_PROXY is asked for a tunnel', async () => {
    const tunnels: string[] = [];
    const proxy = createServer().listen(0, '127.0.0.1');
    proxy.on('connect', ({ url }, socket) => (tunnels.push(url!), socket.end('HTTP/1.1 403 No\r\n\r\n')));
    await once(proxy, 'listening');
    onCleanup(() => proxy.close());
    const { host } = new URL((await serveBoth()).provider);
    setVariables({ HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
    await expect(fetchPage(`https://${host}`)).rejects.toMatchObject({ kind: 'retryable' });
    expect(tunnels).toEqual([host]);
  });

  it('is held to the same bound on an answer', async () => {
    const { provider, proxy } = await serveBoth(EMPTY_PAGE + ' '.repeat(2 ** 20));
    setVariables({ HTTP_PROXY: proxy });
    await expect(fetchPage(provider)).rejects.toThrow('more than 1 MiB');
  });

  it('that is no URL is refused without being repeated', async () => {
    const { provider } = await serveBoth();
    setVariables({ HTTP_PROXY: '//user:s3cret@' });
    expect(() => openBridge(provider)).toThrow(/^HTTP_PROXY and HTTPS_PROXY must be URLs[^@]*$/);
  });
});
