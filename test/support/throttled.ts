import { setTimeout as sleep } from 'node:timers/promises';
import type { RpcServer } from './rpc-server';

export interface ThrottleCounts {
  /** Calls that were let through, and requests that were not. */
  passedCalls: number;
  refusedRequests: number;
}

/**
 * Makes a stand-in act like a hosted provider's free plan: it is far away, counts each call of a batch, and answers a
 * request that would exceed its rate with 429. Setting the server's `onRequest` anew ends that.
 */
export function throttle(server: RpcServer, { callsPerSecond = 25, latencyMs = 80 } = {}): ThrottleCounts {
  const counts = { passedCalls: 0, refusedRequests: 0 };
  let passedAt: number[] = [];
  server.onRequest = async ({ body }) => {
    const now = performance.now();
    const calls = [JSON.parse(body)].flat().length;
    passedAt = passedAt.filter((at) => at > now - 1000);
    const passes = passedAt.length + calls <= callsPerSecond;
    if (passes) {
      passedAt.push(...Array<number>(calls).fill(now));
      counts.passedCalls += calls;
    } else {
      counts.refusedRequests++;
    }
    await sleep(latencyMs);
    return passes ? undefined : { status: 429, headers: { 'retry-after': '1' } };
  };
  return counts;
}
