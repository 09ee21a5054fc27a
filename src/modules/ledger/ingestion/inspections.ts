import { Injectable } from '@nestjs/common';
import type { Chain } from '../../../domain';
import { Shutdown, withChildAbort, within } from '../../../platform/jobs';
import { type Call, orProviderError, ProviderError } from '../../../providers';
import { Matcher } from './matcher';

const TIMEOUT_MS = 10_000;
/** The limit is for one chain on one replica. More would only queue behind the rate limit, with their answers in memory. */
const MAX_AT_ONCE = 16;

/** Bounds the provider's work for a request: in time, and in how many run at once. */
@Injectable()
export class Inspections {
  private readonly running = new Map<string, number>();

  constructor(
    private readonly shutdown: Shutdown,
    private readonly matcher: Matcher,
  ) {}

  /** Where a node with no index of transactions should look: where the caller says, and where we have stored it. */
  async likelyHeights(chain: Chain, txHash: string, given: number | null | undefined): Promise<number[]> {
    return [given ?? [], await this.matcher.heightsOf(chain, txHash)].flat();
  }

  /** Gives the provider's failure as a result. `work` must make every call with the `call` that it is given. */
  async run<T>(chainId: string, work: (call: Call) => Promise<T>): Promise<T | ProviderError> {
    const count = this.running.get(chainId) ?? 0;
    if (count >= MAX_AT_ONCE)
      return new ProviderError('throttled', 'Too many transactions are being looked up at once.');
    this.running.set(chainId, count + 1);
    try {
      return await withChildAbort(this.shutdown.aborted, async ({ signal }) => {
        const result = await within(TIMEOUT_MS, orProviderError(work({ signal, priority: 'watches' })));
        return result ?? new ProviderError('retryable', `Provider took more than ${TIMEOUT_MS / 1000} s.`);
      });
    } finally {
      this.running.set(chainId, (this.running.get(chainId) ?? 1) - 1);
    }
  }
}
