import type { Call } from '../../call';
import { MisconfiguredError, orProviderError, ProviderError, RefusalError } from '../../provider-error';
import { parseKeepingIntegers } from '../../transport/exact-integers';
import { statusFailure, textOf } from '../../transport/http-answer';
import {
  describeStatus,
  type EndpointTarget,
  type HttpAnswer,
  type HttpEndpoint,
} from '../../transport/http-endpoint';
import { bodyOf, startOf } from '../../transport/rpc-replies';
import type { TronChain } from '../tron-settings';

/** `wallet` shows the head, and `walletsolidity` only solidified blocks. */
export type View = 'wallet' | 'walletsolidity';

const THROTTLED = /lack of computing resources|frequency|rate exceeded|rate.?limit|daily usage/i;
const SUSPENDED_FOR = /suspended for (\d{1,4}) ?s/i;
const LITE_NODE = /lite ?fullnode/i;

/** A node serves each view on a port of its own, while a hosted provider serves both on one. */
export function withSolidityPort(target: EndpointTarget, { solidityPorts }: TronChain): EndpointTarget {
  const port = solidityPorts[new URL(target.url).port];
  return { ...target, portFor: (path) => (path.startsWith('/walletsolidity/') ? port : undefined) };
}

export class TronApi {
  private hasAnswered = false;

  constructor(private readonly endpoint: HttpEndpoint) {}

  async ask(view: View, method: string, json: object, call: Call): Promise<unknown> {
    const request = { path: `/${view}/${method}`, json, methods: [`${view}/${method}`] };
    const wait = this.endpoint.patience.begin(call);
    for (;;) {
      const result = await orProviderError(
        this.endpoint.sendAndInterpret(request, call, (answer) => this.interpret(answer, request.path)),
      );
      if (!(result instanceof ProviderError)) return result;
      await wait(result);
    }
  }

  private interpret(answer: HttpAnswer, path: string): unknown {
    const body =
      answer.status === 200 ? bodyOf(answer, (bytes) => parseKeepingIntegers(textOf(bytes))) : undefined;
    if (typeof body !== 'object' || body === null) throw this.failureOf(answer, path, false);
    if ('Error' in body) throw this.failureOf(answer, path, true);
    this.hasAnswered = true;
    return body;
  }

  private failureOf(answer: HttpAnswer, path: string, isJson: boolean): ProviderError {
    const { status } = answer;
    const words = startOf(answer);
    // TronGrid throttles with 403 too. A key that has worked is more likely suspended for a while than revoked.
    if (THROTTLED.test(words) || (status === 403 && this.hasAnswered)) {
      const seconds = SUSPENDED_FOR.exec(words)?.[1];
      const waitMs = answer.retryAfterMs ?? (seconds === undefined ? undefined : Number(seconds) * 1000);
      return new ProviderError('throttled', `Provider throttled ${path}, with HTTP ${status}.`, waitMs);
    }
    if (status === 404) {
      return new MisconfiguredError(
        'unfit',
        `Provider does not serve ${path}. Give the URL of its HTTP API, and for a node with ports of its own set solidityPorts.`,
      );
    }
    if (status !== 200) return statusFailure(answer) ?? new RefusalError(describeStatus(status));
    if (LITE_NODE.test(words)) {
      return new MisconfiguredError(
        'unfit',
        `Provider is a lite node that refuses ${path}. It needs openHistoryQueryWhenLiteFN = true.`,
      );
    }
    return isJson
      ? new RefusalError(`Provider refused ${path}.`)
      : new ProviderError('bad_data', `Provider sent no JSON answer to ${path}.`);
  }
}
