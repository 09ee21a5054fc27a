import { z } from 'zod';
import type { Call } from '../adapter';
import { orProviderError, ProviderError, RefusalError, suggestsSmallerRequest } from '../provider-error';
import { describeStatus, type HttpAnswer, type HttpEndpoint } from './http-endpoint';

export interface RpcRequest {
  method: string;
  params?: unknown;
}

/** What a family's error codes mean: the same number is a throttle on one chain and a plain refusal on another. */
export interface RpcErrorCodes {
  throttled: number[];
}

const MAX_BATCH = 50;
/** A batch may have been refused by chance, so a smaller size is not kept for ever. */
const SMALL_BATCHES_FOR_MS = 5 * 60_000;

const THROTTLING_WORDS =
  /rate.?limit|too many requests|request (count|limit|rate)|over capacity|compute units|quota/i;

const replySchema = z.object({
  id: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z
    .object({ code: z.int().optional().catch(undefined), message: z.string().catch('') })
    .nullish()
    .catch({ message: '' }),
});

/** JSON-RPC on one endpoint, in batches as large as it takes. */
export class JsonRpc {
  private smallBatches = { size: MAX_BATCH, until: 0 };

  constructor(
    private readonly endpoint: HttpEndpoint,
    private readonly codes: RpcErrorCodes,
  ) {}

  call({ method, params }: RpcRequest, call: Call): Promise<unknown> {
    return this.endpoint.send({ json: { jsonrpc: '2.0', id: 1, method, params } }, call, (answer) => {
      const result = resultOf(bodyOf(answer), method, this.codes);
      if (answer.status !== 200) throw failureOf(answer.status, result);
      if (result instanceof ProviderError) throw result;
      return result;
    });
  }

  /** The results in the order of the requests. It throws if any of them fails. */
  async callAll(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const results = await this.callEach(requests, call);
    const failure = results.find((result) => result instanceof RefusalError);
    if (failure) throw failure;
    return results;
  }

  /** Like `callAll`, but a request that the node refuses has its `RefusalError` for a result. */
  async callEach(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const results: unknown[] = [];
    while (results.length < requests.length) {
      results.push(
        ...(await this.callSome(requests.slice(results.length, results.length + this.batchSize()), call)),
      );
    }
    return results;
  }

  private limitBatches(size: number): void {
    this.smallBatches = { size, until: Date.now() + SMALL_BATCHES_FOR_MS };
  }

  private batchSize(): number {
    const learned = Date.now() < this.smallBatches.until ? this.smallBatches.size : MAX_BATCH;
    return Math.min(learned, this.endpoint.transport.limiter?.maxCost ?? MAX_BATCH);
  }

  /** Gives the results of the first requests, as many as the endpoint takes in one batch. A refused batch is halved. */
  private async callSome(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const batch = requests.length > 1 ? await orProviderError(this.sendBatch(requests, call)) : [];
    if (batch instanceof ProviderError) {
      if (suggestsSmallerRequest(batch)) this.limitBatches(Math.floor(requests.length / 2));
      if (!(batch instanceof RefusalError) && batch.kind !== 'bad_data') throw batch;
      const results = await this.callSome(requests.slice(0, requests.length / 2), call);
      this.limitBatches(results.length);
      return results;
    }
    const results: unknown[] = [];
    for (const [index, request] of requests.entries()) {
      const result = batch[index];
      const answered = result !== undefined && !(result instanceof ProviderError);
      results.push(answered ? result : await this.callAlone(request, call));
    }
    return results;
  }

  private callAlone(request: RpcRequest, call: Call): Promise<unknown> {
    return this.call(request, call).catch((error: unknown) => {
      if (error instanceof RpcRefusalError) return error;
      throw error;
    });
  }

  private sendBatch(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const json = requests.map((request, id) => ({ jsonrpc: '2.0', id, ...request }));
    return this.endpoint.send({ json, cost: json.length }, call, (answer) => {
      const body = bodyOf(answer);
      if (answer.status !== 200 || !Array.isArray(body))
        throw failureOf(answer.status, resultOf(body, 'a batch', this.codes));
      const byId = new Map(body.map((reply) => [replySchema.safeParse(reply).data?.id, reply as unknown]));
      const results = requests.map(({ method }, id) => resultOf(byId.get(id), method, this.codes));
      const throttled = results.find(isThrottled);
      if (throttled) throw throttled;
      return results;
    });
  }
}

/** A refusal of one call by a node that works, unlike one at the level of HTTP. */
class RpcRefusalError extends RefusalError {}

function isThrottled(result: unknown): result is ProviderError {
  return result instanceof ProviderError && result.kind === 'throttled';
}

function bodyOf({ text }: HttpAnswer): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function resultOf(reply: unknown, method: string, codes: RpcErrorCodes): unknown {
  const { result, error } = replySchema.safeParse(reply).data ?? {};
  if (!error) {
    return result === undefined
      ? new ProviderError('bad_data', `Provider sent no JSON-RPC answer to ${method}.`)
      : result;
  }
  const code = error.code === undefined ? '' : ` (code ${error.code})`;
  return codes.throttled.includes(error.code ?? 0) || THROTTLING_WORDS.test(error.message)
    ? new ProviderError('throttled', `Provider throttled ${method}${code}.`)
    : new RpcRefusalError(`Provider refused ${method}${code}.`, error.code, error.message);
}

/** Providers refuse a range with HTTP 400, 413, 500 and 503 too, so none of these means more than a refusal. */
function failureOf(status: number, result: unknown): ProviderError {
  if (status === 402) return new ProviderError('throttled', describeStatus(status));
  if (isThrottled(result) || (status < 500 && result instanceof RefusalError)) return result;
  return new RefusalError(status === 200 ? 'Provider takes no batches.' : describeStatus(status));
}
