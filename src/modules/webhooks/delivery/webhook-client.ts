import { type LookupAddress, promises as dns } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Agent } from 'undici';
import { InvalidInputError } from '../../../domain';
import { Config } from '../../../platform/config';
import { parseRetryAfter } from '../../../platform/http';
import { within } from '../../../platform/jobs';
import type { PublishedEvent } from '../../events';
import { withDatesAsText } from '../dates-as-text';
import { redactorOf } from '../secrets/redaction';
import type { Attempt } from '../webhook';
import { mayReach } from './address-policy';
import { type Answer, Exchange } from './exchange';
import { signatureHeaders } from './signature';

const LOOKUP_TIMEOUT_MS = 2000;
const NOT_PUBLIC =
  'leads to an address that is not public. To allow it, list its network in ASSET_SYNC_WEBHOOK_ALLOWED_NETWORKS';

export interface Target {
  url: string;
  secrets: string[];
}

export interface Sent {
  attempt: Attempt;
  succeeded: boolean;
  retryAfterMs?: number;
}

interface Route {
  origin: string;
  path: string;
  isRefused: boolean;
  redact: (text: string) => string;
}

/** An error whose message may be shown as an attempt's error. */
class SendError extends Error {}

/** Posts signed events, only to addresses that webhooks may reach, and follows no redirect. */
@Injectable()
export class WebhookClient implements OnApplicationShutdown {
  private readonly agent: Agent;
  /** The route of each URL. Parsing and checking the URL again for each request took a seventh of the time of a delivery. */
  private readonly routes = new LRUCache<string, Route>({
    max: 1000,
    memoMethod: (url) => this.routeTo(new URL(url)),
  });
  private readonly lookups = new Map<string, Promise<LookupAddress[]>>();

  constructor(private readonly config: Config) {
    // The policy is checked on the very addresses that are connected to: a name may resolve otherwise than at registration.
    const lookup: LookupFunction = (hostname, _options, callback) => {
      this.resolve(hostname).then(
        (addresses) => {
          if (!this.allows(addresses)) callback(new SendError(`The URL ${NOT_PUBLIC}.`), []);
          else callback(null, addresses);
        },
        (error: unknown) => callback(error as Error, []),
      );
    };
    this.agent = new Agent({
      connect: { lookup, timeout: config.webhooks.timeoutMs },
      autoSelectFamily: true,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  /** Gives the URL in its normal form. A name that does not resolve yet passes: each connection is checked anyway. */
  async checkUrl(text: string): Promise<string> {
    const url = URL.parse(text);
    if (!url || !['http:', 'https:'].includes(url.protocol))
      throw InvalidInputError.at('url', 'must be an http or https URL');
    if (url.username || url.password)
      throw InvalidInputError.at('url', 'must not hold credentials: the signature authenticates us');
    const addresses = await within(LOOKUP_TIMEOUT_MS, this.resolve(hostOf(url))).catch(() => undefined);
    if (addresses && !this.allows(addresses)) throw InvalidInputError.at('url', NOT_PUBLIC);
    return url.href;
  }

  /** Posts one event. Throws only if the signal aborts. */
  async send(target: Target, event: PublishedEvent, signal: AbortSignal): Promise<Sent> {
    const at = new Date();
    try {
      const { status, headers, text } = await this.post(target, event, signal);
      return {
        attempt: {
          at,
          status,
          durationMs: Date.now() - at.getTime(),
          response: text && this.routes.memo(target.url).redact(text),
          error: null,
        },
        succeeded: status < 300,
        retryAfterMs: parseRetryAfter(headers['retry-after']),
      };
    } catch (cause) {
      signal.throwIfAborted();
      const error =
        cause instanceof SendError
          ? cause.message
          : `The connection failed (${(cause as { code?: string }).code ?? 'no code'}).`;
      return {
        attempt: { at, status: null, durationMs: Date.now() - at.getTime(), response: null, error },
        succeeded: false,
      };
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await this.agent.destroy();
  }

  private async post(target: Target, event: PublishedEvent, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const { origin, path, isRefused } = this.routes.memo(target.url);
    if (isRefused) throw new SendError(`The URL ${NOT_PUBLIC}.`);
    const body = Buffer.from(
      JSON.stringify({ ...withDatesAsText(event), data: withDatesAsText(event.data) }),
    );
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'asset-sync',
      ...signatureHeaders(event.id, body, target.secrets, Date.now()),
    };

    const { timeoutMs } = this.config.webhooks;
    const exchange = new Exchange();
    const abort = (): void => exchange.cancel(signal.reason as Error);
    const timer = setTimeout(
      () => exchange.cancel(new SendError(`No answer within ${timeoutMs} ms.`)),
      timeoutMs,
    );
    signal.addEventListener('abort', abort);
    try {
      this.agent.dispatch({ origin, path, method: 'POST', headers, body }, exchange);
      return await exchange.answer;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
  }

  private routeTo(url: URL): Route {
    const host = hostOf(url);
    // Nothing is looked up for an IP address, so the check of each connection never sees one.
    const isRefused = isIP(host) !== 0 && !this.allows([{ address: host }]);
    return { origin: url.origin, path: url.pathname + url.search, isRefused, redact: redactorOf(url) };
  }

  /** Resolves a name with one look-up at a time, since look-ups share a few threads with every other connection of the process. */
  private resolve(hostname: string): Promise<LookupAddress[]> {
    const lookup =
      this.lookups.get(hostname) ??
      dns.lookup(hostname, { all: true }).finally(() => this.lookups.delete(hostname));
    this.lookups.set(hostname, lookup);
    return lookup;
  }

  private allows(addresses: Pick<LookupAddress, 'address'>[]): boolean {
    return addresses.every(({ address }) => mayReach(address, this.config.webhooks.allowedNetworks));
  }
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}
