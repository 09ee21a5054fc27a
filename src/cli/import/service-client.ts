import { setTimeout as sleep } from 'node:timers/promises';
import type { FieldError } from '../../domain';
import type { ChainSummary } from '../../modules/chains';
import { StartupError } from '../../platform/config';
import { parseRetryAfter } from '../../platform/http';
import type { Item } from './row';

const MAX_TRIES = 5;
const TIMEOUT_MS = 120_000;

interface BulkAnswer {
  created: number;
  /** What is wrong with the items, by their position. */
  errors: (FieldError & { index: number })[];
}

type ListedChain = Pick<ChainSummary, 'id' | 'provider' | 'unread'>;

type Body = Partial<{
  id: string;
  items: ListedChain[];
  created: number;
  detail: string;
  errors: FieldError[];
}>;

/** The routes that an import needs. All are safe to repeat, so failures that may pass are retried. */
export class ServiceClient {
  constructor(
    private readonly url: string,
    private readonly authorization: string,
  ) {}

  async chains(): Promise<ListedChain[]> {
    return (await this.request('chains?limit=1000')).items ?? [];
  }

  async register(addresses: Item[], mode: 'dryRun=true' | 'catchUp=false'): Promise<BulkAnswer> {
    const answer = await this.request(`addresses/bulk?${mode}`, JSON.stringify({ addresses }));
    const errors = (answer.errors ?? []).map((error) => {
      const [, index, field = ''] = /^addresses\[(\d+)\]\.?(.*)$/.exec(error.field) ?? [];
      return { ...error, field, index: Number(index) };
    });
    return { created: answer.created ?? 0, errors };
  }

  /** Starts a run that reads the deferred blocks, and gives its id. */
  async catchUp(chainId: string, fromBlock: number): Promise<string> {
    return String(
      (await this.request(`chains/${chainId}/rescans`, JSON.stringify({ fromBlock, deferredOnly: true }))).id,
    );
  }

  private async request(path: string, body?: string): Promise<Body> {
    const init = {
      method: body ? 'POST' : 'GET',
      body,
      headers: { authorization: this.authorization, 'content-type': 'application/json' },
    };
    for (let tries = 1; ; tries++) {
      const response = await fetch(`${this.url.replace(/\/+$/, '')}/api/v1/${path}`, {
        ...init,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      }).catch(() => undefined);
      const answer = (await response?.json().catch(() => undefined)) as Body | undefined;
      if (answer && (response?.ok || answer.errors)) return answer;
      const mayPass = !response || response.status >= 502;
      // If the first request cannot reach the service, the cause is more likely a wrong URL than an outage.
      if (!mayPass || tries === MAX_TRIES || (!response && !body)) {
        const reason = response
          ? `answered ${response.status}. ${answer?.detail ?? 'Is it asset-sync?'}`
          : 'cannot be reached.';
        throw new StartupError(`The service at ${new URL(this.url).origin} ${reason}`);
      }
      await sleep(parseRetryAfter(response?.headers.get('retry-after') ?? undefined) ?? 1000 * tries);
    }
  }
}
