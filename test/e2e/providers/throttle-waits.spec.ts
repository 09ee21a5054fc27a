import { Agent } from 'undici';
import { HttpEndpoint } from '../../../src/providers/transport/http-endpoint';
import { JsonRpc } from '../../../src/providers/transport/json-rpc';
import { EndpointPool } from '../../../src/providers/transport/pool/endpoint-pool';
import type { Reply } from '../../../tools/devkit/http-server';
import { until } from '../../../tools/devkit/wait';
import { onCleanup, started } from '../../support/cleanup';
import { type RpcCall, RpcError, RpcServer } from '../../support/rpc-server';
import { throttle } from '../../support/throttled';

class Echo extends RpcServer {
  protected answer({ params }: RpcCall): unknown {
    return params;
  }
}

const numbers = (count: number) => [...Array(count).keys()];

/** `echo` is one piece of work of that many calls. */
async function startEndpoints(endpointCount: number) {
  const servers = await Promise.all(numbers(endpointCount).map(() => started(new Echo().listen())));
  const dispatcher = new Agent();
  onCleanup(() => dispatcher.destroy());
  const limits = { limiter: null, maxAnswerBytes: 2 ** 20, timeoutMs: 10_000 };
  const transport = { ...limits, dispatcher, endpointCount, count: () => undefined };
  const pool = new EndpointPool(
    servers.map(({ url }) => ({
      rpc: new JsonRpc(new HttpEndpoint({ url, headers: {} }, transport), { throttled: [429] }),
      verify: () => Promise.resolve(),
    })),
  );
  const echo = (count: number, signal = new AbortController().signal) => {
    const requests = numbers(count).map((params) => ({ method: 'echo', params }));
    return pool.use({ signal }, ({ rpc }) => rpc.callAll(requests, { signal }));
  };
  return { first: servers[0]!, second: servers[1]!, echo };
}

describe('a provider that takes no batches', () => {
  const refusal = (message: string) => ({ id: null, error: { code: -32403, message } });

  it.each<[string, Reply]>([
    ['403 and its own code', { status: 403, body: refusal('Only for paid plans') }],
    ['a bare 401', { status: 401 }],
    ['402', { status: 402 }],
    ["a throttle's words", { body: refusal('Too many requests in one batch') }],
    ['a list of one error', { body: [refusal('no')] }],
  ])('is called singly from then on, if it says so with %s', async (_name, reply) => {
    const { first, echo } = await startEndpoints(1);
    let batches = 0;
    first.onRequest = ({ body }) => (body.startsWith('[') ? (batches++, reply) : undefined);
    expect(await echo(4)).toEqual(numbers(4));
    // Long enough for all that a throttle teaches to be forgotten.
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    onCleanup(() => clock.mockRestore());
    expect([await echo(4), await echo(4)]).toEqual([numbers(4), numbers(4)]);
    expect(batches).toBe(2);
  });

  it('has rejected the key only if it refuses a single call too', async () => {
    const { first, echo } = await startEndpoints(1);
    const sizes: number[] = [];
    first.onRequest = ({ body }) => (sizes.push([JSON.parse(body)].flat().length), { status: 403 });
    await expect(echo(4)).rejects.toMatchObject({ reason: 'rejected' });
    expect(sizes).toEqual([4, 2, 1]);
  });
});

describe('a throttle', () => {
  it('of some calls in a batch has only those sent again', async () => {
    const { first, echo } = await startEndpoints(1);
    const refused = new Set([3, 7]);
    first.onCall = ({ params }, honest) =>
      refused.delete(params) ? Promise.reject(new RpcError(429, 'no')) : honest();
    expect(await echo(10)).toEqual(numbers(10));
    expect(first.callsTo('echo')).toEqual([...numbers(10), 3, 7]);
  });

  it('that never ends is reported, after a few ever smaller requests', async () => {
    const { first, echo } = await startEndpoints(1);
    const sizes: number[] = [];
    first.onRequest = ({ body }) => (sizes.push([JSON.parse(body)].flat().length), { status: 429 });
    await expect(echo(8)).rejects.toMatchObject({ kind: 'throttled' });
    expect(sizes).toEqual([8, 4, 2, 1, 1, 1]);
  });

  it('that asks for a long wait is reported at once', async () => {
    const { first, echo } = await startEndpoints(1);
    await echo(1);
    first.onRequest = () => ({ status: 429, headers: { 'retry-after': '600' } });
    await expect(echo(1)).rejects.toMatchObject({ kind: 'throttled', retryAfterMs: 600_000 });
  });

  it('is not waited out once the work is aborted', async () => {
    const { first, echo } = await startEndpoints(1);
    await echo(1);
    let isRefused = false;
    first.onRequest = () => ((isRefused = true), { status: 429, headers: { 'retry-after': '60' } });
    const [controller, reason] = [new AbortController(), new Error('shutting down')];
    const outcome = echo(1, controller.signal).catch((error: unknown) => error);
    await until(() => isRefused);
    controller.abort(reason);
    expect(await outcome).toBe(reason);
  });

  it('moves the work to a healthy endpoint at once', async () => {
    const { first, second, echo } = await startEndpoints(2);
    const counts = throttle(first);
    expect(await echo(40)).toEqual(numbers(40));
    expect(counts).toEqual({ passedCalls: 0, refusedRequests: 1 });
    expect(second.calls).toHaveLength(40);
  });

  it.each(['is down', 'throttles too'])('is waited out if the other endpoint %s', async (trouble) => {
    const { first, second, echo } = await startEndpoints(2);
    throttle(first);
    if (trouble === 'is down') await second.stop();
    else throttle(second);
    expect(await echo(30)).toEqual(numbers(30));
    expect(first.calls.length + second.calls.length).toBe(30);
  });
});
