import { unescape } from 'node:querystring';
import type { Dispatcher } from 'undici';
import { groupBy } from '../../domain';
import { parseRetryAfter } from '../../platform/http';
import { withChildAbort } from '../../platform/jobs';
import type { Call } from '../call';
import { type FailureKind, ProviderError, ProviderTimeoutError } from '../provider-error';
import { type HttpAnswer, readBody, statusFailure, takeBytes } from './http-answer';
import { Pace } from './pace';
import type { ParseTurns } from './parse-turns';
import { Patience } from './patience';
import type { RateLimiter } from './rate-limiter';
import { gatewayThrottle } from './rpc-replies';

export { AnswerTooLargeError, describeStatus, type HttpAnswer } from './http-answer';

/** The endpoints of one chain share all of this, except `count`. */
export interface Transport {
  /** Follows no redirect. */
  dispatcher: Dispatcher;
  /** Enforces the chain's `rateLimit`. */
  limiter: RateLimiter | null;
  parseTurns?: ParseTurns;
  endpointCount: number;
  maxAnswerBytes: number;
  timeoutMs: number;
  count: (result: FailureKind | 'ok', method: string, calls: number) => void;
}

export interface EndpointTarget {
  url: string;
  headers: Record<string, string>;
  /** Gives that header anew for each request, where the login changes. */
  authorization?: () => Promise<string>;
  /** For a node that serves some paths on another port than its URL's. */
  portFor?: (path: string) => number | undefined;
}

interface HttpRequest {
  path?: string;
  query?: Record<string, string>;
  /** A body makes the request a POST. */
  json?: unknown;
  /** The name of each call in the request. Left out, the request counts as one call. */
  methods?: string[];
}

/** One URL. The URL and the headers are secrets: they are private, and no error that leaves here contains them. */
export class HttpEndpoint {
  readonly patience: Patience;
  private readonly pace = new Pace();
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  readonly #authorization: EndpointTarget['authorization'];
  readonly #portFor: EndpointTarget['portFor'];

  constructor(
    { url, headers, authorization, portFor }: EndpointTarget,
    readonly transport: Transport,
  ) {
    this.patience = new Patience(this.pace, transport.endpointCount === 1);
    this.#url = new URL(url);
    this.#authorization = authorization;
    this.#portFor = portFor;
    const { username, password } = this.#url;
    const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    this.#headers = {
      accept: 'application/json',
      'accept-encoding': 'gzip',
      'user-agent': 'asset-sync',
      ...(username || password ? { authorization: `Basic ${login}` } : {}),
      ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
    };
  }

  /** The most calls that one request may have now. */
  get maxCost(): number {
    return Math.min(this.pace.maxCost, this.transport.limiter?.maxCost ?? Infinity);
  }

  /** Throws for the statuses that mean the same in most protocols, and leaves the rest to `interpret`. */
  send<T>(request: HttpRequest, call: Call, interpret: (answer: HttpAnswer) => T): Promise<T> {
    return this.sendAndInterpret(request, call, (answer) => {
      const failure = gatewayThrottle(answer) ?? statusFailure(answer);
      if (failure) throw failure;
      return interpret(answer);
    });
  }

  /** For a protocol whose body says more than the status: `interpret` gets every answer, and throws for a failure. */
  async sendAndInterpret<T>(
    request: HttpRequest,
    call: Call,
    interpret: (answer: HttpAnswer) => T,
  ): Promise<T> {
    const { methods = ['GET'] } = request;
    const cost = methods.length;
    const count = (result: FailureKind | 'ok'): void => {
      for (const [method, { length }] of groupBy(methods, String))
        this.transport.count(result, method, length);
    };
    await this.pace.admit(cost, call);
    await this.transport.limiter?.admit(cost, call);
    const sentAt = performance.now();
    try {
      const { body, ...head } = await this.exchange(request, call);
      if (this.transport.parseTurns) await this.transport.parseTurns.wait(body);
      const result = interpret({ ...head, bytes: takeBytes(body) });
      this.pace.passed(cost, sentAt);
      count('ok');
      return result;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      if (error.kind === 'throttled') this.pace.throttled(error, cost, sentAt);
      count(error.kind);
      throw error;
    }
  }

  private exchange(
    request: HttpRequest,
    call: Call,
  ): Promise<Omit<HttpAnswer, 'bytes'> & { body: Buffer[] }> {
    const timeoutMs = call.longTimeoutMs ?? Math.min(call.timeoutMs ?? Infinity, this.transport.timeoutMs);
    return withChildAbort(call.signal, async (controller) => {
      const timer = setTimeout(() => controller.abort(new ProviderTimeoutError(timeoutMs)), timeoutMs);
      try {
        const response = await this.transport.dispatcher.request({
          ...this.describe(request, this.#authorization && { authorization: await this.#authorization() }),
          signal: controller.signal,
          // The client's own limit is five minutes.
          headersTimeout: call.longTimeoutMs,
        });
        return {
          status: response.statusCode,
          retryAfterMs: parseRetryAfter(response.headers['retry-after']),
          body: await readBody(response, this.transport.maxAnswerBytes),
        };
      } catch (error) {
        controller.signal.throwIfAborted();
        throw toProviderError(error);
      } finally {
        clearTimeout(timer);
      }
    });
  }

  private describe(
    { path, query = {}, json }: HttpRequest,
    login?: Record<string, string>,
  ): Dispatcher.RequestOptions {
    const { protocol, hostname, pathname, search } = this.#url;
    const port = this.#portFor?.(path ?? '');
    const origin = port === undefined ? this.#url.origin : `${protocol}//${hostname}:${port}`;
    const fullQuery = [search.slice(1), new URLSearchParams(query).toString()].filter(Boolean).join('&');
    const target = (path ? pathname.replace(/\/$/, '') + path : pathname) + (fullQuery && `?${fullQuery}`);
    const own = { ...login, ...this.#headers };
    if (json === undefined) return { origin, path: target, method: 'GET', headers: own };
    const headers = { 'content-type': 'application/json', ...own };
    return { origin, path: target, method: 'POST', headers, body: JSON.stringify(json) };
  }
}

function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  // The error's message names the host. Its code does not.
  const { code } = error as { code?: unknown };
  return new ProviderError(
    'retryable',
    `Provider is unreachable${typeof code === 'string' ? ` (${code})` : ''}.`,
  );
}
