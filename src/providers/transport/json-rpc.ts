import type { Call } from '../call';
import {
  orProviderError,
  PausedError,
  ProviderError,
  ProviderTimeoutError,
  RefusalError,
} from '../provider-error';
import { BatchSize } from './batch-size';
import { textOf } from './http-answer';
import type { HttpEndpoint } from './http-endpoint';
import {
  bodyOf,
  isOwnCode,
  mayBeForBatching,
  outcomeOf,
  type ParseBody,
  repliesById,
  type RpcErrorCodes,
  RpcRefusalError,
} from './rpc-replies';

export type { RpcErrorCodes };

export interface RpcRequest {
  method: string;
  params?: unknown;
  /** For a large answer of which little is wanted. The requests of one batch must all have the same. */
  parse?: ParseBody;
}

/** A request, and its result once it has one. */
interface Slot {
  request: RpcRequest;
  result?: unknown;
  /** The request failed in a batch, which may have been the batch's fault. */
  goesAlone?: boolean;
}

/** JSON-RPC on one endpoint, in batches as large as it takes. After a throttle, only the refused calls go again. */
export class JsonRpc {
  private readonly batchSize = new BatchSize();
  private readonly parse: ParseBody;

  constructor(
    private readonly endpoint: HttpEndpoint,
    private readonly codes: RpcErrorCodes,
    /** For a family whose numbers `JSON.parse` would spoil. */
    parseText: (text: string) => unknown = JSON.parse,
  ) {
    this.parse = (bytes) => parseText(textOf(bytes));
  }

  async call(request: RpcRequest, call: Call): Promise<unknown> {
    const [result] = await this.callAll([request], call);
    return result;
  }

  /** The results in the order of the requests. Throws if any of them fails. */
  async callAll(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const results = await this.callEach(requests, call);
    const failure = results.find((result) => result instanceof RefusalError);
    if (failure) throw failure;
    return results;
  }

  /** Like `callAll`, but a request that the node refuses has its `RefusalError` for a result. */
  async callEach(requests: RpcRequest[], call: Call): Promise<unknown[]> {
    const slots = requests.map((request): Slot => ({ request }));
    for (let start = 0; start < slots.length;) {
      const some = slots.slice(start, start + this.maxBatch());
      await this.fill(some, call);
      start += some.length;
    }
    return slots.map(({ result }) => result);
  }

  /** Sends a cheap request many times over, and gives the most of them that the endpoint took in one batch. */
  async tryBatch(request: RpcRequest, calls: number, call: Call): Promise<number> {
    await this.callAll(Array<RpcRequest>(calls).fill(request), call);
    return Math.min(calls, this.batchSize.current);
  }

  private maxBatch(): number {
    return Math.min(this.batchSize.current, this.endpoint.maxCost);
  }

  /** Sends until every slot has a result. A batch that is refused as a whole is halved. */
  private async fill(slots: Slot[], call: Call): Promise<void> {
    let wait = this.endpoint.patience.begin(call);
    let halvedTo = Infinity;
    for (let open = slots; open.length > 0; open = open.filter((slot) => !isFilled(slot))) {
      const together = open.filter((slot) => !slot.goesAlone).slice(0, Math.min(halvedTo, this.maxBatch()));
      const sent = together.length > 0 ? together : open.slice(0, 1);
      const failure = await orProviderError(this.send(sent, call));
      if (sent.some(isFilled)) wait = this.endpoint.patience.begin(call);

      if (!failure) {
        // Only a result shows that the size was the trouble, and not the method.
        if (together.length === halvedTo && sent.some(hasSucceeded))
          this.batchSize.limit(halvedTo, 'refusal');
      } else if (sent.length > 1 && (failure instanceof RefusalError || failure.kind === 'bad_data')) {
        halvedTo = Math.floor(sent.length / 2);
      } else {
        if (sent.length > 1) this.shrinkAfter(failure, sent.length);
        await wait(failure);
      }
    }
  }

  private shrinkAfter(failure: ProviderError, size: number): void {
    const half = Math.floor(size / 2);
    if (failure instanceof ProviderTimeoutError) this.batchSize.limit(half, 'refusal');
    else if (isThrottle(failure) && !(failure instanceof PausedError)) this.batchSize.limit(half, 'throttle');
  }

  private send(slots: Slot[], call: Call): Promise<undefined> {
    const [first] = slots;
    return first && slots.length === 1 ? this.sendAlone(first, call) : this.sendBatch(slots, call);
  }

  private async sendAlone(slot: Slot, call: Call): Promise<undefined> {
    const { method, params, parse = this.parse } = slot.request;
    const json = { jsonrpc: '2.0', id: 1, method, params };
    try {
      slot.result = await this.endpoint.sendAndInterpret({ json, methods: [method] }, call, (answer) => {
        const outcome = outcomeOf(bodyOf(answer, parse), answer, method, this.codes);
        if (outcome instanceof ProviderError) throw outcome;
        return outcome;
      });
    } catch (error) {
      if (!(error instanceof RpcRefusalError)) throw error;
      slot.result = error;
    }
  }

  /** Fills the slots that were answered, even if it throws because others were throttled. */
  private sendBatch(slots: Slot[], call: Call): Promise<undefined> {
    const json = slots.map(({ request: { method, params } }, id) => ({ jsonrpc: '2.0', id, method, params }));
    return this.endpoint.sendAndInterpret(
      { json, methods: json.map(({ method }) => method) },
      call,
      (answer): undefined => {
        const body = bodyOf(answer, slots[0]?.request.parse ?? this.parse);
        if (!Array.isArray(body)) {
          const outcome = outcomeOf(body, answer, 'a batch', this.codes);
          throw outcome instanceof ProviderError && !mayBeForBatching(outcome, answer)
            ? outcome
            : batchRefused();
        }
        const replies = repliesById(body);
        const outcomes = slots.map(({ request }, id) =>
          outcomeOf(replies.get(id), answer, request.method, this.codes),
        );
        // Some nodes refuse a batch with a list too: of one error, or of the same error for each call.
        const isRefused = (outcome: unknown): boolean =>
          outcome instanceof ProviderError &&
          (mayBeForBatching(outcome, answer) || (body.length === 1 && !isThrottle(outcome)));
        if (outcomes.every(isRefused)) throw batchRefused();

        let throttle: ProviderError | undefined;
        for (const [id, slot] of slots.entries()) {
          const outcome = outcomes[id];
          if (!(outcome instanceof ProviderError)) slot.result = outcome;
          else if (isThrottle(outcome)) throttle = outcome;
          else if (outcome instanceof RpcRefusalError && isOwnCode(outcome.rpcCode, this.codes))
            slot.result = outcome;
          else slot.goesAlone = true;
        }
        if (throttle) throw throttle;
      },
    );
  }
}

function batchRefused(): RefusalError {
  return new RefusalError('Provider refused a batch.');
}

function isFilled({ result }: Slot): boolean {
  return result !== undefined;
}

function hasSucceeded(slot: Slot): boolean {
  return isFilled(slot) && !(slot.result instanceof RefusalError);
}

function isThrottle({ kind }: ProviderError): boolean {
  return kind === 'throttled';
}
