import type { Variables } from '../../tools/devkit/service-process';
import { started } from './cleanup';
import { FakeBridge } from './fake-bridge';
import { Service } from './service';

/** Makes a retry wait longer than any test runs. */
export const SLOW_BACKOFF = { ASSET_SYNC_WORKER_RETRY_BACKOFF_BASE_DELAY: '10m' };

/** `a0`, `a1` and so on. */
export const numberedNames = (count: number, prefix = 'a') =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`);

/**
 * A service with one account, whose addresses each have one event on the bridge chain `partner`. `sync` is the path
 * that syncs the account, `stored` lists the address of each stored transfer, and `rowsOf` lists a run's addresses.
 */
export async function startWithBridgeAccount(names: string[], env: Variables = {}, chain: object = {}) {
  const bridge = await started(new FakeBridge().listen());
  const service = await Service.start({
    chains: { partner: bridge.chain(chain), second: bridge.chain() },
    env,
  });
  for (const name of names) bridge.report(name);
  const addresses = await service.watchAll('partner', names);
  const sync = `accounts/${addresses[0].accountId}/sync`;
  const stored = async () => (await service.transfers()).map(({ address }) => address).sort();
  const rowsOf = (run: any) => service.all(`sync-runs/${run.id}/addresses`);
  return { bridge, service, addresses, sync, stored, rowsOf };
}

/** Return `opened` from `bridge.onRequest` to delay the bridge's normal reply until `open` is called. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<undefined>((resolve) => (open = () => resolve(undefined)));
  return { open, opened };
}
