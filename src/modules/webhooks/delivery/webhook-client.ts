import { type LookupAddress, promises as dns } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Agent, type Dispatcher } from 'undici';
import { InvalidInputError } from '../../../domain';
import { Config } from '../../../platform/config';
import { parseRetryAfter } from '../../../platform/http';
import { withChildAbort, within } from '../../../platform/jobs';
import type { PublishedEvent } from '../../events';
import type { Attempt } from '../webhook';
import { mayReach } from './address-policy';
import { signatureHeaders } from './signature';

const KEPT_ANSWER_BYTES = 512;
/** An answer up to this size is read to its end, which keeps the connection usable. */
const MAX_ANSWER_BYTES = 64 * 1024;
const LOOKUP_PATIENCE_MS = 2000;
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

/** Its message is fit to be shown as an attempt's error. */
class SendError extends Error {}

/** Posts signed events, only to addresses that webhooks may reach, and follows no redirect. */
@Injectable()
export class WebhookClient implements OnApplicationShutdown {
  private readonly agent: Agent;
  /** Cached, because checking the address anew for each request took a seventh of the time of a delivery. */
  private readonly isAllowed = new LRUCache<string, boolean>({
    max: 1000,
    memoMethod: (address) => mayReach(address, this.config.webhooks.allowedNetworks),
  });
  private readonly lookups = new Map<string, Promise<LookupAddress[]>>();

  constructor(private readonly config: Config) {
    // Checked on the very addresses that are connected to: a name may resolve otherwise than at registration.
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
    const addresses = await within(LOOKUP_PATIENCE_MS, this.resolve(hostOf(url))).catch(() => undefined);
    if (addresses && !this.allows(addresses)) throw InvalidInputError.at('url', NOT_PUBLIC);
    return url.href;
  }

  /** Throws only if the signal aborts. */
  send(target: Target, event: PublishedEvent, signal: AbortSignal): Promise<Sent> {
    const { timeoutMs } = this.config.webhooks;
    const at = new Date();
    return withChildAbort(signal, async (controller) => {
      const timer = setTimeout(
        () => controller.abort(new SendError(`No answer within ${timeoutMs} ms.`)),
        timeoutMs,
      );
      try {
        const { statusCode: status, headers, body } = await this.post(target, event, controller.signal);
        const response = await startOf(body);
        const attempt = { at, status, durationMs: Date.now() - at.getTime(), response, error: null };
        return {
          attempt,
          succeeded: status >= 200 && status < 300,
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
      } finally {
        clearTimeout(timer);
      }
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.agent.destroy();
  }

  private post(target: Target, event: PublishedEvent, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const url = new URL(target.url);
    const host = hostOf(url);
    // Nothing is looked up for an IP address, so the check above never sees one.
    if (isIP(host) && !this.allows([{ address: host }])) throw new SendError(`The URL ${NOT_PUBLIC}.`);
    const body = JSON.stringify(event);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'asset-sync',
      ...signatureHeaders(event.id, body, target.secrets, Date.now()),
    };
    return this.agent.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'POST',
      headers,
      body,
      signal,
    });
  }

  /** One look-up at a time for a name: they share a few threads with every other connection of the process. */
  private resolve(hostname: string): Promise<LookupAddress[]> {
    const lookup =
      this.lookups.get(hostname) ??
      dns.lookup(hostname, { all: true }).finally(() => this.lookups.delete(hostname));
    this.lookups.set(hostname, lookup);
    return lookup;
  }

  private allows(addresses: Pick<LookupAddress, 'address'>[]): boolean {
    return addresses.every(({ address }) => this.isAllowed.memo(address));
  }
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

async function startOf(body: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of body) {
      chunks.push(chunk);
      if ((size += chunk.length) > MAX_ANSWER_BYTES) break;
    }
  } catch {
    // The status has decided the attempt. A body that breaks off changes nothing.
  }
  return Buffer.concat(chunks).toString('utf8', 0, KEPT_ANSWER_BYTES).replaceAll('\0', '\uFFFD');
}
