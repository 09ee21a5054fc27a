import { request } from 'undici';
import { HttpServer, type Reply, type Request } from '../../tools/devkit/http-server';

export interface RpcCall {
  method: string;
  params: any;
}

/** Throw it to answer one call with a JSON-RPC error, under an HTTP status. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly status = 200,
  ) {
    super(message);
  }
}

/** A JSON-RPC server whose answers a test can bend. */
export abstract class RpcServer extends HttpServer {
  readonly calls: (RpcCall & { at: number })[] = [];
  /** Answers a whole request in place of the node, unless it gives undefined. */
  onRequest: (request: Request) => Reply | undefined | Promise<Reply | undefined> = () => undefined;
  /** Stands between each call and its honest answer. */
  onCall: (call: RpcCall, honest: (params?: any) => Promise<any>) => unknown = (_call, honest) => honest();
  onBatch: (replies: object[]) => unknown = (replies) => replies;

  protected abstract answer(call: RpcCall): unknown;

  callsTo(method: string): any[] {
    return this.calls.filter((call) => call.method === method).map((call) => call.params);
  }

  protected async handle(request: Request): Promise<Reply> {
    const override = await this.onRequest(request);
    if (override) return override;
    const body = JSON.parse(request.body);
    const replies: { status: number; body: object }[] = [];
    for (const call of [body].flat()) replies.push(await this.reply(call));
    return Array.isArray(body)
      ? { body: await this.onBatch(replies.map((reply) => reply.body)) }
      : replies[0]!;
  }

  private async reply({
    id,
    method,
    params,
  }: RpcCall & { id: unknown }): Promise<{ status: number; body: object }> {
    this.calls.push({ method, params, at: performance.now() });
    try {
      const result = await this.onCall(
        { method, params },
        async (others = params) => await this.answer({ method, params: others }),
      );
      return { status: 200, body: { jsonrpc: '2.0', id, result } };
    } catch (error) {
      const { code = -32603, message, status = 200 } = error as Partial<RpcError>;
      return { status, body: { jsonrpc: '2.0', id, error: { code, message } } };
    }
  }
}

/** Passes calls on to a real node. */
export class RpcProxy extends RpcServer {
  constructor(public upstream: string) {
    super();
  }

  protected async answer(call: RpcCall): Promise<any> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, ...call });
    const response = await request(this.upstream, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const { result, error }: any = await response.body.json();
    if (error) throw new RpcError(error.code, error.message);
    return result;
  }
}
