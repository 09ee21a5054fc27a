import { unescape } from 'node:querystring';
import { type Dispatcher, errors } from 'undici';
import { parseRetryAfter } from '../../platform/http';
import { withChildAbort } from '../../platform/jobs';
import type { Call } from '../adapter';
import {
  type FailureKind,
  MisconfiguredError,
  ProviderError,
  ProviderTimeoutError,
  RefusalError,
} from '../provider-error';
import type { RateLimiter } from './rate-limiter';

/** What the endpoints of one chain share. */
export interface Transport {
  /** Bounds the size of answers, and follows no redirect. */
  dispatcher: Dispatcher;
  limiter: RateLimiter | null;
  timeoutMs: number;
  count: (result: FailureKind | 'ok') => void;
}

export interface EndpointTarget {
  url: string;
  headers: Record<string, string>;
}

export interface HttpRequest {
  path?: string;
  query?: Record<string, string>;
  /** Makes it a POST. */
  json?: unknown;
  /** How many calls it holds. */
  cost?: number;
}

export interface HttpAnswer {
  status: number;
  text: string;
}

export class AnswerTooLargeError extends RefusalError {
  constructor() {
    super('Provider sent an answer that is too large.');
  }
}

/** One URL. It and the headers are secrets: they are private, and no error that leaves here holds them. */
export class HttpEndpoint {
  readonly #url: URL;
  readonly #headers: Record<string, string>;

  constructor(
    { url, headers }: EndpointTarget,
    readonly transport: Transport,
  ) {
    this.#url = new URL(url);
    const { username, password } = this.#url;
    const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    this.#headers = {
      accept: 'application/json',
      'user-agent': 'asset-sync',
      ...(username || password ? { authorization: `Basic ${login}` } : {}),
      ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
    };
  }

  /** Throws for the failures that mean the same in every protocol, and leaves the rest to `interpret`. */
  async send<T>(request: HttpRequest, call: Call, interpret: (answer: HttpAnswer) => T): Promise<T> {
    await this.transport.limiter?.admit(request.cost ?? 1, call);
    try {
      const result = interpret(await this.exchange(request, call));
      this.transport.count('ok');
      return result;
    } catch (error) {
      if (error instanceof ProviderError) this.transport.count(error.kind);
      throw error;
    }
  }

  private exchange(request: HttpRequest, call: Call): Promise<HttpAnswer> {
    const timeoutMs = Math.min(call.timeoutMs ?? Infinity, this.transport.timeoutMs);
    return withChildAbort(call.signal, async (controller) => {
      const timer = setTimeout(() => controller.abort(new ProviderTimeoutError(timeoutMs)), timeoutMs);
      try {
        const { statusCode, headers, body } = await this.transport.dispatcher.request({
          ...this.describe(request),
          signal: controller.signal,
        });
        const text = await body.text();
        throwCommonFailure(statusCode, parseRetryAfter(headers['retry-after']));
        return { status: statusCode, text };
      } catch (error) {
        controller.signal.throwIfAborted();
        throw toProviderError(error);
      } finally {
        clearTimeout(timer);
      }
    });
  }

  private describe({ path, query = {}, json }: HttpRequest): Dispatcher.RequestOptions {
    const { origin, pathname, search } = this.#url;
    const fullQuery = [search.slice(1), new URLSearchParams(query).toString()].filter(Boolean).join('&');
    const target = (path ? pathname.replace(/\/$/, '') + path : pathname) + (fullQuery && `?${fullQuery}`);
    if (json === undefined) return { origin, path: target, method: 'GET', headers: this.#headers };
    const headers = { 'content-type': 'application/json', ...this.#headers };
    return { origin, path: target, method: 'POST', headers, body: JSON.stringify(json) };
  }
}

export function describeStatus(status: number): string {
  return `Provider returned HTTP ${status}.`;
}

function throwCommonFailure(status: number, retryAfterMs: number | undefined): void {
  if (status === 429 || (status === 503 && retryAfterMs !== undefined)) {
    throw new ProviderError('throttled', describeStatus(status), retryAfterMs);
  }
  if (status === 401 || status === 403) throw new MisconfiguredError('rejected', describeStatus(status));
  if (status >= 300 && status < 400) throw new MisconfiguredError('redirected', describeStatus(status));
}

function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  if (error instanceof errors.ResponseExceededMaxSizeError) return new AnswerTooLargeError();
  // The error's message names the host. Its code does not.
  const { code } = error as { code?: unknown };
  return new ProviderError(
    'retryable',
    `Provider is unreachable${typeof code === 'string' ? ` (${code})` : ''}.`,
  );
}
