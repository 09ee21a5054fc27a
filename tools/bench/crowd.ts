import { setTimeout as sleep } from 'node:timers/promises';
import type { Lab, RunningService } from './lab';
import { type Customers, register } from './workload';

/** Registers many addresses to one account. */
export async function registerCrowd(service: RunningService, customers: Customers): Promise<void> {
  const { id: accountId } = await service.post('accounts');
  await register(service, { ...customers, accountId });
}

/** Runs `work` on a new service, as soon as it has registered the addresses. */
export function withCustomers<T>(
  lab: Lab,
  chains: object,
  customers: Customers,
  work: (service: RunningService, databaseUrl: string) => Promise<T>,
): Promise<T> {
  return lab.withNewService(chains, async (service, url) => {
    await registerCrowd(service, customers);
    return work(service, url);
  });
}

/** Notes how long each request waits, until `done`. */
export async function keepAsking(
  service: RunningService,
  done: AbortSignal,
  waitsMs: number[],
): Promise<void> {
  while (!done.aborted) {
    const startedAt = performance.now();
    await service.get('chains/bench');
    waitsMs.push(performance.now() - startedAt);
    await sleep(20);
  }
}
