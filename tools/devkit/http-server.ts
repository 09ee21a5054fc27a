import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Request {
  url: URL;
  headers: IncomingMessage['headers'];
  body: string;
}

/** A body that is no string is sent as JSON. `hang` never answers, and `reset` drops the connection. */
export type Reply = { status?: number; headers?: Record<string, string>; body?: unknown } | 'hang' | 'reset';

/** The base of every stand-in: a small HTTP server on loopback. */
export abstract class HttpServer {
  url = '';
  private readonly server: Server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  protected abstract handle(request: Request): Reply | Promise<Reply>;

  async listen(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = await this.handle({
      url: new URL(request.url ?? '/', this.url),
      headers: request.headers,
      body: await text(request),
    });
    if (reply === 'reset') response.destroy();
    if (typeof reply === 'string') return;
    const { status = 200, headers, body = '' } = reply;
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }
}
