import { setTimeout as sleep } from 'node:timers/promises';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import type { Lab, RunningService } from './lab';

const BULK = 10_000;

/** Registers many addresses on the chain `bench`, and runs `work` on a service that is started afterwards. */
export function withCustomers<T>(
  lab: Lab,
  chains: object,
  { count, addressOf }: { count: number; addressOf: (index: number) => string },
  work: (service: RunningService, databaseUrl: string) => Promise<T>,
): Promise<T> {
  const register = async (service: RunningService) => {
    await until(async () => (await service.get('chains/bench')).status === 'UP');
    const { id: accountId } = await service.post('accounts');
    for (let start = 0; start < count; start += BULK) {
      const addresses = Array.from({ length: BULK }, (_, index) => ({
        accountId,
        chainId: 'bench',
        address: addressOf(start + index),
      }));
      await service.post('addresses/bulk', { addresses });
    }
  };
  return lab.onDatabase(undefined, async (url) => {
    await lab.withService(url, chains, register);
    await runSql(url, 'VACUUM ANALYZE');
    await runSql(url, 'CHECKPOINT');
    return lab.withService(url, chains, async (service) => {
      // The first request checks the password, and the first seconds go to reading the addresses.
      await service.get('chains/bench');
      await sleep(10_000);
      return work(service, url);
    });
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
